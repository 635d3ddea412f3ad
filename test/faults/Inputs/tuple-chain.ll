; Each window of the table shares three constants with another.
; workaround: tuple-chain
; llc: -mcpu=gfx900
; run: u32[160] => 100,101,102,103,107,108,109,110,114,115,116,117,121,122,123,124,128,129,130,131,135,136,137,138,102,103,104,105,109,110,111,112,116,117,118,119,123,124,125,126,130,131,132,133,137,138,139,140,104,105,106,107,111,112,113,114,118,119,120,121,125,126,127,128,132,133,134,135,139,140,141,142,106,107,108,109,113,114,115,116,120,121,122,123,127,128,129,130,134,135,136,137,101,102,103,104,108,109,110,111,115,116,117,118,122,123,124,125,129,130,131,132,136,137,138,139,103,104,105,106,110,111,112,113,117,118,119,120,124,125,126,127,131,132,133,134,138,139,140,141,105,106,107,108,112,113,114,115,119,120,121,122,126,127,128,129,133,134,135,136
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @windows(ptr addrspace(1) %out) #0 {
  %p0 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 0
  store <4 x i32> <i32 100, i32 101, i32 102, i32 103>, ptr addrspace(1) %p0
  %p1 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 1
  store <4 x i32> <i32 107, i32 108, i32 109, i32 110>, ptr addrspace(1) %p1
  %p2 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 2
  store <4 x i32> <i32 114, i32 115, i32 116, i32 117>, ptr addrspace(1) %p2
  %p3 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 3
  store <4 x i32> <i32 121, i32 122, i32 123, i32 124>, ptr addrspace(1) %p3
  %p4 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 4
  store <4 x i32> <i32 128, i32 129, i32 130, i32 131>, ptr addrspace(1) %p4
  %p5 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 5
  store <4 x i32> <i32 135, i32 136, i32 137, i32 138>, ptr addrspace(1) %p5
  %p6 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 6
  store <4 x i32> <i32 102, i32 103, i32 104, i32 105>, ptr addrspace(1) %p6
  %p7 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 7
  store <4 x i32> <i32 109, i32 110, i32 111, i32 112>, ptr addrspace(1) %p7
  %p8 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 8
  store <4 x i32> <i32 116, i32 117, i32 118, i32 119>, ptr addrspace(1) %p8
  %p9 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 9
  store <4 x i32> <i32 123, i32 124, i32 125, i32 126>, ptr addrspace(1) %p9
  %p10 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 10
  store <4 x i32> <i32 130, i32 131, i32 132, i32 133>, ptr addrspace(1) %p10
  %p11 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 11
  store <4 x i32> <i32 137, i32 138, i32 139, i32 140>, ptr addrspace(1) %p11
  %p12 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 12
  store <4 x i32> <i32 104, i32 105, i32 106, i32 107>, ptr addrspace(1) %p12
  %p13 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 13
  store <4 x i32> <i32 111, i32 112, i32 113, i32 114>, ptr addrspace(1) %p13
  %p14 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 14
  store <4 x i32> <i32 118, i32 119, i32 120, i32 121>, ptr addrspace(1) %p14
  %p15 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 15
  store <4 x i32> <i32 125, i32 126, i32 127, i32 128>, ptr addrspace(1) %p15
  %p16 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 16
  store <4 x i32> <i32 132, i32 133, i32 134, i32 135>, ptr addrspace(1) %p16
  %p17 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 17
  store <4 x i32> <i32 139, i32 140, i32 141, i32 142>, ptr addrspace(1) %p17
  %p18 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 18
  store <4 x i32> <i32 106, i32 107, i32 108, i32 109>, ptr addrspace(1) %p18
  %p19 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 19
  store <4 x i32> <i32 113, i32 114, i32 115, i32 116>, ptr addrspace(1) %p19
  %p20 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 20
  store <4 x i32> <i32 120, i32 121, i32 122, i32 123>, ptr addrspace(1) %p20
  %p21 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 21
  store <4 x i32> <i32 127, i32 128, i32 129, i32 130>, ptr addrspace(1) %p21
  %p22 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 22
  store <4 x i32> <i32 134, i32 135, i32 136, i32 137>, ptr addrspace(1) %p22
  %p23 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 23
  store <4 x i32> <i32 101, i32 102, i32 103, i32 104>, ptr addrspace(1) %p23
  %p24 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 24
  store <4 x i32> <i32 108, i32 109, i32 110, i32 111>, ptr addrspace(1) %p24
  %p25 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 25
  store <4 x i32> <i32 115, i32 116, i32 117, i32 118>, ptr addrspace(1) %p25
  %p26 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 26
  store <4 x i32> <i32 122, i32 123, i32 124, i32 125>, ptr addrspace(1) %p26
  %p27 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 27
  store <4 x i32> <i32 129, i32 130, i32 131, i32 132>, ptr addrspace(1) %p27
  %p28 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 28
  store <4 x i32> <i32 136, i32 137, i32 138, i32 139>, ptr addrspace(1) %p28
  %p29 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 29
  store <4 x i32> <i32 103, i32 104, i32 105, i32 106>, ptr addrspace(1) %p29
  %p30 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 30
  store <4 x i32> <i32 110, i32 111, i32 112, i32 113>, ptr addrspace(1) %p30
  %p31 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 31
  store <4 x i32> <i32 117, i32 118, i32 119, i32 120>, ptr addrspace(1) %p31
  %p32 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 32
  store <4 x i32> <i32 124, i32 125, i32 126, i32 127>, ptr addrspace(1) %p32
  %p33 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 33
  store <4 x i32> <i32 131, i32 132, i32 133, i32 134>, ptr addrspace(1) %p33
  %p34 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 34
  store <4 x i32> <i32 138, i32 139, i32 140, i32 141>, ptr addrspace(1) %p34
  %p35 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 35
  store <4 x i32> <i32 105, i32 106, i32 107, i32 108>, ptr addrspace(1) %p35
  %p36 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 36
  store <4 x i32> <i32 112, i32 113, i32 114, i32 115>, ptr addrspace(1) %p36
  %p37 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 37
  store <4 x i32> <i32 119, i32 120, i32 121, i32 122>, ptr addrspace(1) %p37
  %p38 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 38
  store <4 x i32> <i32 126, i32 127, i32 128, i32 129>, ptr addrspace(1) %p38
  %p39 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 39
  store <4 x i32> <i32 133, i32 134, i32 135, i32 136>, ptr addrspace(1) %p39
  ret void
}
attributes #0 = { "amdgpu-flat-work-group-size"="1,64" "amdgpu-waves-per-eu"="8" }
