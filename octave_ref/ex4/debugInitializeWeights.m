function W = debugInitializeWeights(fan_out, fan_in)
  % Fixed weights of one layer, bias column included, for repeatable checks.
  count = fan_out * (1 + fan_in);
  W = reshape(sin(1:count) / 10, fan_out, 1 + fan_in);
end
