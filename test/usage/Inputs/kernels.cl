kernel void scale(global float *out, constant float *in, float by) {
  uint id = __builtin_amdgcn_workitem_id_x();
  float value = in[id];
  if (value > 0)
    out[id] = value * by;
}

kernel void fill(global uint *out) { out[__builtin_amdgcn_workitem_id_x()] = 7; }
