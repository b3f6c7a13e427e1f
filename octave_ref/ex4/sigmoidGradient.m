function g = sigmoidGradient(z)
  % The slope of the logistic function at each element.
  g = sigmoid(z) .* sigmoid(-z);
end
