function p = predict(Theta1, Theta2, X)
  % The label that a network with one hidden layer scores highest.
  bias = ones(size(X, 1), 1);
  hidden = sigmoid([bias, X] * Theta1');
  % The output layer's sigmoid would not change the order.
  [~, p] = max([bias, hidden] * Theta2', [], 2);
end
