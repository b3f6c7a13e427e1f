function theta = trainLinearReg(X, y, lambda)
  % Minimise the regularised least-squares cost, starting from zero.
  options = struct('GradObj', 'on', 'MaxIter', 400, 'TolFun', 1e-14, 'TolX', 1e-14);
  cost = @(theta) linearRegCostFunction(X, y, theta, lambda);
  theta = fminunc(cost, zeros(size(X, 2), 1), options);
end
