cmake_minimum_required(VERSION 3.21)
project(user CXX)
add_subdirectory(app)
