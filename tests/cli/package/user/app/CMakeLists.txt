# The top folder does not see the targets that are imported here.
find_package(squares REQUIRED)
add_executable(app main.cpp)
target_link_libraries(app squares)
