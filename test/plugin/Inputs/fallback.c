// Compiles standard input without one workaround, falling back.
#include <stdio.h>
#include <wavesel/wavesel.h>

int main(void) {
  static char module[1 << 16];
  const size_t size = fread(module, 1, sizeof module, stdin);
  wavesel_options options = wavesel_default_options();
  options.chip = "gfx950";
  options.disabled_workarounds = "bfloat-instructions";
  options.falls_back = 1;
  const wavesel_result *result = wavesel_compile(module, size, &options);
  printf("%s%s", result->diagnostics, result->statistics);
  return result->status;
}
