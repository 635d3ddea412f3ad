/* assembly CHIP: prints a shader's assembly, by way of the C interface. */

#include <stdio.h>
#include <wavesel/wavesel.h>

static const char shader[] =
    "define amdgpu_ps i32 @main(<4 x i32> inreg %constants) {\n"
    "  %v = call i32 @llvm.amdgcn.s.buffer.load(<4 x i32> %constants, i32 16, i32 0)\n"
    "  ret i32 %v\n"
    "}\n";

int main(int argc, char **argv) {
  wavesel_options options = wavesel_default_options();
  options.chip = argc > 1 ? argv[1] : "gfx1030";
  options.triple = "amdgcn-amd-amdpal";
  options.emits_assembly = 1;

  const wavesel_result *result = wavesel_compile(shader, sizeof shader - 1, &options);
  const int status = result->status;
  fputs(result->diagnostics, stderr);
  fputs(result->output, stdout);
  wavesel_free(result);
  return status;
}
