function out = mapFeature(X1, X2)
  % The 28 monomials of two features up to degree 6, lowest degree first.
  out = zeros(numel(X1), 28);
  column = 0;
  for degree = 0:6
    powers = 0:degree;
    out(:, column + 1 + powers) = X1(:) .^ (degree - powers) .* X2(:) .^ powers;
    column = column + degree + 1;
  end
end
