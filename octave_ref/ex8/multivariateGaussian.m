function p = multivariateGaussian(X, mu, Sigma2)
  % The normal density at each row of X. A vector Sigma2 is the covariance's diagonal.
  if isvector(Sigma2)
    Sigma2 = diag(Sigma2);
  end
  centred = X - mu(:)';
  distances = sum((centred / Sigma2) .* centred, 2);
  p = exp(-distances / 2) / sqrt(det(2 * pi * Sigma2));
end
