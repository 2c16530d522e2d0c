//! Diagnostics about whole files, GS200 to GS219.

pub use graphshift_builds::makefile::OTHER_BUILD;
use graphshift_core::{Code, Severity};

pub static UNREADABLE: Code = Code {
    id: "GS201",
    severity: Severity::Error,
    title: "a file that cannot be read",
    explanation: "The file or folder was neither migrated nor copied, and nor were the sources that \
        may include it; the others were. Make it readable and run the command again.",
};

pub static TOO_LARGE: Code = Code {
    id: "GS202",
    severity: Severity::Error,
    title: "a file over the size limit",
    explanation: "Sources and build files of more than 64 MiB are copied as they are. If the file \
        holds only data, name it in --exclude; otherwise split it.",
};

pub static NAME_TAKEN: Code = Code {
    id: "GS203",
    severity: Severity::Error,
    title: "a new name that another file has",
    explanation: "`foo.cu` becomes `foo.sycl.cpp`. Another file has that name, or would get it too, \
        so this one is left as it is. Rename one of them.",
};

pub static LINK_LEAVES_TREE: Code = Code {
    id: "GS204",
    severity: Severity::Warning,
    title: "a link that leads out of the tree, or nowhere",
    explanation: "Links are copied as links and never followed, so what this one points to is not \
        migrated, and a relative link may find nothing from the output folder. To migrate its \
        target, give that as a further PATH.",
};

pub static SPECIAL_FILE: Code = Code {
    id: "GS205",
    severity: Severity::Warning,
    title: "a pipe, socket or device",
    explanation: "It has no contents to copy, and is left out.",
};

pub static INTERNAL: Code = Code {
    id: "GS206",
    severity: Severity::Error,
    title: "a fault in graphshift",
    explanation: "graphshift failed on this file and left it as it is; the others were migrated. \
        Please report it, with the file if you can.",
};

pub static KEPT_EDIT: Code = Code {
    id: "GS208",
    severity: Severity::Error,
    title: "an output file that someone else wrote",
    explanation: "The output folder holds a file of this name that graphshift did not write, or that \
        was edited since, and the migration would now give it other contents. It was kept. Move it \
        away and merge the two, or overwrite it with --force.",
};

pub static HEADER_OUTSIDE: Code = Code {
    id: "GS209",
    severity: Severity::Error,
    title: "an included file outside the tree",
    explanation: "A source includes this file by a relative path that leaves the migrated folder, so \
        the output lacks it. Give its folder as a further PATH.",
};

pub static UNSEEN_BY_TREE: Code = Code {
    id: "GS210",
    severity: Severity::Warning,
    title: "a file that the tree was migrated without",
    explanation: "The build generates this header, or it lies outside the tree. It is migrated as it is \
        compiled, but `build --migrated` has no originals from which to migrate its includers again. So a \
        thread that returns there before one of this header's barriers is not guarded, which --checked \
        detects, and the header's device variables fail to compile there. Likewise, a kernel that calls \
        a function of a generated `.cu` file was migrated without knowing of that function's barriers, warp \
        functions and dynamic shared memory, and may give wrong results.",
};

pub static ALL: &[&Code] = &[
    &UNREADABLE,
    &TOO_LARGE,
    &NAME_TAKEN,
    &LINK_LEAVES_TREE,
    &SPECIAL_FILE,
    &INTERNAL,
    &OTHER_BUILD,
    &KEPT_EDIT,
    &HEADER_OUTSIDE,
    &UNSEEN_BY_TREE,
];
