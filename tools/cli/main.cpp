// main.cpp: the program's entry point.
#include <fmt/core.h>

#include "intrigue/version.hpp"

int main() { fmt::print("intrigue {}\n", intrigue::version()); }
