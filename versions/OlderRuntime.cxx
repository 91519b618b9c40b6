// A plugin gets the C++ runtime that ParaView has loaded, which may be as old as GCC 12's. These
// are all that GCC 16's headers would want from a later one.
#include <string>

#ifdef __GLIBCXX__
#pragma GCC visibility push(hidden)
// <iostream> names this only to refuse runtimes that do not start the standard streams themselves.
// ParaView has started them.
extern "C" void kf_streams_are_started() asm("_ZSt21ios_base_library_initv");
void kf_streams_are_started() {}
#pragma GCC visibility pop

template void std::string::_M_replace_cold(char *, size_type, const char *, size_type, size_type);
#endif
