function model = svmTrain(X, Y, C, kernelFunction, tol, max_passes)
  % Train a support vector machine on labels 0 and 1 by simplified SMO.
  % It stops once max_passes sweeps in a row have moved no multiplier by tol or more.
  if nargin < 5 || isempty(tol)
    tol = 1e-3;
  end
  if nargin < 6 || isempty(max_passes)
    max_passes = 5;
  end
  m = size(X, 1);
  if m < 2
    error('svmTrain: X must hold at least two examples');
  end
  y = 2 * (Y(:) > 0) - 1;
  K = kernelMatrix(kernelFunction, X, X);
  alphas = zeros(m, 1);
  b = 0;
  misfit = -y;  % each example's score without the bias, less its label

  quiet_passes = 0;
  while quiet_passes < max_passes
    quiet_passes = quiet_passes + 1;
    for i = 1:m
      excess = y(i) * (misfit(i) + b);
      if ~((excess < -tol && alphas(i) < C) || (excess > tol && alphas(i) > 0))
        continue
      end
      j = i;
      while j == i
        j = ceil(m * rand());
      end
      curvature = K(i, i) + K(j, j) - 2 * K(i, j);
      if curvature <= 0
        continue
      end

      % Move along the line that keeps sum(alphas .* y) at 0, inside the box [0, C].
      same = y(i) * y(j);
      ends = alphas(j) + same * [alphas(i), alphas(i) - C];
      best = alphas(j) + y(j) * (misfit(i) - misfit(j)) / curvature;
      alpha_j = min([max([best, 0, min(ends)]), C, max(ends)]);
      step = alpha_j - alphas(j);
      if abs(step) < tol
        continue
      end
      alphas(i) = alphas(i) - same * step;
      alphas(j) = alpha_j;
      misfit = misfit + y(j) * step * (K(:, j) - K(:, i));

      % An example whose multiplier is inside the box lies on the margin, which fixes b.
      if 0 < alphas(i) && alphas(i) < C
        b = -misfit(i);
      elseif 0 < alphas(j) && alphas(j) < C
        b = -misfit(j);
      else
        b = -(misfit(i) + misfit(j)) / 2;
      end
      quiet_passes = 0;
    end
  end

  support = alphas > 0;
  model = struct('X', X(support, :), 'y', y(support), 'kernelFunction', kernelFunction, ...
                 'b', b, 'alphas', alphas(support), 'w', X' * (alphas .* y));
end
