function varargout = pyport_decide(number, name, varargin)
  % A probe: call a comparison, min, max or abs, and note the margins by which it chose.
  % Decision in watch/observation.py says what they mean.
  [varargout{1:max(nargout, 1)}] = feval(name, varargin{:});
  first = varargin{1};
  is_number = cellfun('isreal', varargin) | cellfun('isnumeric', varargin);
  if ~all(is_number) || isempty(first) || max(numel(first), numel(varargout{1})) > 1e5
    pyport_note(number, []);
  elseif nargin == 4
    margins = full(double(first) - double(varargin{2}));
    margins(first == varargin{2}) = 0;  % as for two infinities
    pyport_note(number, margins);
  elseif name(1) == 'a'
    pyport_note(number, full(double(first)));
  else
    first = full(double(first));
    [best, place] = feval(name, first, varargin{2:end});
    dimension = [varargin{3:end}, find(size(first) ~= 1, 1), 1](1);
    % The smallest gap is the winner's own. The Inf is for one that has no rival.
    gaps = sort(cat(dimension, abs(first - best), Inf(size(best))), dimension);
    runner_up = {':'}(ones(1, ndims(gaps)));
    runner_up{dimension} = 2;
    pyport_note(number, gaps(runner_up{:}) .* (-1) .^ place, int64(place - 1));
  end
end
