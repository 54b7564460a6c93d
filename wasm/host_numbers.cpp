// The full build's strtod. The host reads decimals as exactly as the C library does, and spares the download
// 7 KB of 128-bit arithmetic.
#ifdef OPSCOPE_FULL

#include <emscripten/em_js.h>

#include <cstring>

// clang-format off
EM_JS(double, host_number, (const char* text, size_t length), {
  return Number(String.fromCharCode(...HEAPU8.subarray(text, text + length)));
});
// clang-format on

/// The engine only passes decimals that it wrote, and never asks where they end.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): the linker's name for it
extern "C" double __wrap_strtod(const char* text, char** /*end*/) {
  return host_number(text, std::strlen(text));
}

#endif
