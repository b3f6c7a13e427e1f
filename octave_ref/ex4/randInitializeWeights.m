function W = randInitializeWeights(L_in, L_out)
  % Weights of one layer, bias column included, uniform between -0.12 and 0.12.
  limit = 0.12;
  W = 2 * limit * rand(L_out, 1 + L_in) - limit;
end
