function sim = gaussianKernel(x1, x2, sigma)
  % Similarity of two examples: 1 when equal, falling off over a distance of about sigma.
  sim = exp(-sumsq(x1(:) - x2(:)) / (2 * sigma ^ 2));
end
