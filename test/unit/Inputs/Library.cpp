//===- Library.cpp - Tests of the C++ and C interfaces --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "wavesel/Compiler.h"
#include "wavesel/wavesel.h"
#include <future>
#include <gtest/gtest.h>

using namespace wavesel;

static constexpr std::string_view Shader = R"(
target triple = "amdgcn-amd-amdpal"
define amdgpu_ps i32 @f(ptr addrspace(4) inreg %p, i32 inreg %x) {
  %wide = zext i32 %x to i64
  %q = getelementptr i8, ptr addrspace(4) %p, i64 %wide
  %r = getelementptr i8, ptr addrspace(4) %q, i64 16
  %v = load i32, ptr addrspace(4) %r
  ret i32 %v
})";
static constexpr std::string_view Folded =
    "s_load_dword s0, s[0:1], s2 offset:0x10";

static Options assemblyFor(std::string Chip) {
  Options Asked;
  Asked.Chip = std::move(Chip);
  Asked.EmitsAssembly = true;
  return Asked;
}

static bool has(const std::string &Text, std::string_view Part) {
  return Text.find(Part) != std::string::npos;
}

static void expectRefusal(const Result &Done, std::string_view Cause) {
  EXPECT_EQ(Done.Outcome, Status::BadInput);
  EXPECT_EQ(Done.Output, "");
  EXPECT_TRUE(has(Done.Diagnostics, Cause)) << Done.Diagnostics;
}

TEST(Library, GivesAssemblyOrAnObject) {
  Options Asked = assemblyFor("gfx900");
  const Result Text = compile(Shader, Asked);
  EXPECT_EQ(Text.Outcome, Status::Success);
  EXPECT_EQ(Text.Diagnostics, "");
  EXPECT_TRUE(has(Text.Output, Folded));
  EXPECT_TRUE(has(Text.Statistics, "\"sload_sgpr_imm\": 1"));
  Asked.EmitsAssembly = false;
  EXPECT_EQ(compile(Shader, Asked).Output.substr(0, 4), "\177ELF");
}

TEST(Library, ThreadsKeepTheirOwnOptions) {
  std::vector<Options> All(4, assemblyFor("gfx900"));
  All[1].DisabledRules = {"sload_sgpr_imm"};
  All[2].Assumptions.emplace();
  All[3].Chip = "gfx1201";
  std::vector<std::future<bool>> Threads;
  for (const Options &Asked : All)
    Threads.push_back(std::async(std::launch::async, [&] {
      bool IsRight = check(Shader, Asked).Outcome == Status::Success;
      for (unsigned Round = 0; Round != 20; ++Round) {
        const Result Done = compile(Shader, Asked);
        IsRight &= has(Done.Output, Folded) == (&Asked == &All[0]) &&
                   has(Done.Output, "s_load_b32") == (&Asked == &All[3]) &&
                   has(Done.Statistics, "\"selected\": 1,");
      }
      return IsRight;
    }));
  for (std::future<bool> &Thread : Threads)
    EXPECT_TRUE(Thread.get());
}

TEST(Library, RefusesBadOptions) {
  expectRefusal(compile(Shader, {}), "no chip");
  expectRefusal(compile(Shader, assemblyFor("gfx99")), "unknown chip 'gfx99'");
  Options Asked = assemblyFor("gfx900");
  Asked.DisabledRules = {"magic"};
  expectRefusal(compile(Shader, Asked), "unknown rule 'magic'");
  Asked = assemblyFor("gfx900");
  Asked.Triple = "x86_64-linux-gnu";
  expectRefusal(check(Shader, Asked), "not for x86_64");
}

TEST(Library, RefusesBadModules) {
  const Options Asked = assemblyFor("tahiti");
  expectRefusal(compile("\ndefine oops", Asked), "2:8: ");
  expectRefusal(compile("BC\xc0\xde", Asked), "error: ");
  expectRefusal(
      compile("define void @f() {\n%a = add i32 %a, 1\nret void\n}", Asked),
      "invalid IR");
  expectRefusal(
      compile("define i32 @f(ptr %p) {\n%v = load i32, ptr %p\nret i32 %v\n}",
              Asked),
      "gfx6 has no flat instructions");
}

TEST(Library, SurvivesWhatCannotBeSelected) {
  constexpr std::string_view Sum =
      "define fp128 @sum(fp128 %a) {\n%r = fadd fp128 %a, %a\nret fp128 %r\n}";
  expectRefusal(compile(Sum, assemblyFor("gfx900")),
                "in function sum: unable to legalize");
  expectRefusal(check(Sum, assemblyFor("gfx900")),
                "in function sum: unable to legalize");
}

TEST(Library, CheckRefutesWrongCode) {
  constexpr std::string_view Field = R"(
define void @f(ptr addrspace(1) %p, i64 inreg %x) {
  %high = shl i64 %x, 24
  %v = ashr i64 %high, 24
  store i64 %v, ptr addrspace(1) %p
  ret void
})";
  Options Asked = assemblyFor("gfx900");
  const Result Right = check(Field, Asked);
  EXPECT_EQ(Right.Outcome, Status::Success);
  EXPECT_TRUE(has(Right.Output, "\"verdict\":\"proved\""));
  Asked.DisabledWorkarounds = {"wide-sign-extension"};
  EXPECT_EQ(check(Field, Asked).Outcome, Status::Wrong);
}

TEST(Library, HasTheSameInC) {
  wavesel_options Given = wavesel_default_options();
  Given.chip = "gfx900";
  Given.emits_assembly = 1;
  Given.assumptions = "none";
  Options Asked = assemblyFor("gfx900");
  Asked.Assumptions.emplace();
  for (auto [InC, InCpp] :
       {std::pair(&wavesel_compile, &compile), {&wavesel_check, &check}}) {
    const wavesel_result *Done = InC(Shader.data(), Shader.size(), &Given);
    EXPECT_EQ(Done->status, WAVESEL_SUCCESS);
    EXPECT_EQ(std::string(Done->output, Done->output_size),
              InCpp(Shader, Asked).Output);
    wavesel_free(Done);
  }
}
