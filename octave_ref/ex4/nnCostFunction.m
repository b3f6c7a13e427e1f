function [J, grad] = nnCostFunction(nn_params, input_layer_size, hidden_layer_size, ...
                                    num_labels, X, y, lambda)
  % Regularised cost of a network with one hidden layer, and its gradient by backpropagation.
  % nn_params and grad are both laid out as [Theta1(:); Theta2(:)].
  split = hidden_layer_size * (input_layer_size + 1);
  Theta1 = reshape(nn_params(1:split), hidden_layer_size, input_layer_size + 1);
  Theta2 = reshape(nn_params(split + 1:end), num_labels, hidden_layer_size + 1);
  m = size(X, 1);
  Y = double(y(:) == 1:num_labels);

  a1 = [ones(m, 1), X];
  z2 = a1 * Theta1';
  a2 = [ones(m, 1), sigmoid(z2)];
  z3 = a2 * Theta2';
  a3 = sigmoid(z3);

  penalised1 = [zeros(hidden_layer_size, 1), Theta1(:, 2:end)];
  penalised2 = [zeros(num_labels, 1), Theta2(:, 2:end)];
  % sigmoid(-z3) is 1 - a3, without the cancellation.
  losses = -Y .* log(a3) - (1 - Y) .* log(sigmoid(-z3));
  J = (sum(losses(:)) + lambda / 2 * (sumsq(penalised1(:)) + sumsq(penalised2(:)))) / m;

  delta3 = a3 - Y;
  delta2 = (delta3 * Theta2(:, 2:end)) .* sigmoidGradient(z2);
  Theta1_grad = (delta2' * a1 + lambda * penalised1) / m;
  Theta2_grad = (delta3' * a2 + lambda * penalised2) / m;
  grad = [Theta1_grad(:); Theta2_grad(:)];
end
