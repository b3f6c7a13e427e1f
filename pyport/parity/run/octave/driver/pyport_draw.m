function result = pyport_draw(name, varargin)
  % rand, randn and randi on the one uniform stream that run/draws.py gives the port too.
  if nargin > 1 && ischar(varargin{1}) && any(strcmp(varargin{1}, {'seed', 'state', 'twister'}))
    % Seeding would take the reference off the shared stream, so only a query gets an answer.
    result = {};
    if nargin == 2
      result = {builtin('rand', varargin{1})};
    end
    return
  end
  if strcmp(name, 'randi')
    bounds = double([1, varargin{1}(:)'](end - 1:end));
    varargin(1) = [];
  end
  type = 'double';
  if ~isempty(varargin) && ischar(varargin{end})
    type = varargin{end};
    varargin(end) = [];
  end

  draws = builtin('rand', varargin{:});
  if strcmp(name, 'randi')
    draws = bounds(1) + floor(draws * (bounds(2) - bounds(1) + 1));
  elseif strcmp(name, 'randn')
    % Rounded, so that the last bits of the two sides' erfinv do not matter.
    draws = round(sqrt(2) * erfinv(2 * draws - 1) * 2^20) / 2^20;
  end
  result = {feval(type, draws)};
end
