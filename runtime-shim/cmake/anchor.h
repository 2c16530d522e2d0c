// The symbol by which a link asks for this member of a static library. See members.cmake.
#pragma once

#ifndef __SYCL_DEVICE_ONLY__
extern "C" [[gnu::weak, gnu::visibility("default")]] void GS_MEMBER_ANCHOR();
extern "C" void GS_MEMBER_ANCHOR() {}
#endif
