function theta = normalEqn(X, y)
  % Least squares in closed form. pinv copes with redundant features.
  theta = pinv(X' * X) * X' * y;
end
