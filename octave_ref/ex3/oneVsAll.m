function all_theta = oneVsAll(X, y, num_labels, lambda)
  % Row c holds the logistic classifier, bias first, of label c against the rest.
  [m, n] = size(X);
  X = [ones(m, 1), X];
  options = struct('GradObj', 'on', 'MaxIter', 400, 'TolFun', 1e-10, 'TolX', 1e-10);
  all_theta = zeros(num_labels, n + 1);
  for c = 1:num_labels
    cost = @(theta) lrCostFunction(theta, X, double(y == c), lambda);
    all_theta(c, :) = fminunc(cost, zeros(n + 1, 1), options);
  end
end
