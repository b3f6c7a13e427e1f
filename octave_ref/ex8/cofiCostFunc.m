function [J, grad] = cofiCostFunc(params, Y, R, num_users, num_movies, num_features, lambda)
  % Collaborative filtering cost over the ratings marked in R, and its gradient.
  % params and grad are both laid out as [X(:); Theta(:)]: movie features, then user tastes.
  split = num_movies * num_features;
  X = reshape(params(1:split), num_movies, num_features);
  Theta = reshape(params(split + 1:end), num_users, num_features);
  errors = (X * Theta' - Y) .* R;
  J = (sumsq(errors(:)) + lambda * sumsq(params)) / 2;
  X_grad = errors * Theta + lambda * X;
  Theta_grad = errors' * X + lambda * Theta;
  grad = [X_grad(:); Theta_grad(:)];
end
