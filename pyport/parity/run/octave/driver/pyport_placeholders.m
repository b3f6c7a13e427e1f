function results = pyport_placeholders(name, wanted, args)
  % What a plotting call returns when nothing is drawn. Handles are NaN. Anything that only a real
  % figure could tell is a pyport_undrawn, which can be plotted again but can never be a result.
  results = {};
  if any(strcmp(name, {'get', 'set'})) && ~isempty(args) && pyport_is_root(args{1})
    results = pyport_root(name, args);
  elseif any(strcmp(name, {'bar', 'barh', 'fplot', 'stairs'})) && wanted == 2
    [results{1:2}] = feval(['pyport_library_' name], args{:});
  elseif strcmp(name, 'delete') && ~isempty(args) && (ischar(args{1}) || iscell(args{1}))
    pyport_library_delete(args{:});
  elseif wanted
    results = {pyport_placeholder(name, args)}(ones(1, wanted));
  end
end

function value = pyport_placeholder(name, args)
  switch name
    case {'axis', 'caxis', 'clim', 'colormap', 'contour', 'contour3', 'contourf', 'daspect', ...
          'get', 'getframe', 'pause', 'pbaspect', 'plotyy', 'view', 'xlim', 'xticklabels', ...
          'xticks', 'ylim', 'yticklabels', 'yticks', 'zlim', 'zticks'}
      value = pyport_undrawn();
    case {'findall', 'findobj'}
      value = zeros(0, 1);
    case 'ishold'
      value = false;
    case {'loglog', 'plot', 'semilogx', 'semilogy'}
      value = NaN(pyport_count_lines(args), 1);
    case {'area', 'bar', 'barh', 'stairs', 'stem'}
      value = NaN(pyport_count_lines(args(1:min(2, end))), 1);
    otherwise
      value = NaN;
  end
end

function count = pyport_count_lines(args)
  % Each Y, or pair of X and Y, gives a line for each column. Text longer than a format such as
  % 'r--o' names a property, whose value follows.
  count = 0;
  k = 1;
  while k <= numel(args)
    if ischar(args{k})
      k += 1 + isempty(regexp(args{k}, '^[-:.+*^<>osdxvphkrgbymcw]*(;.*;)?$', 'once'));
      continue
    end
    k += k < numel(args) && ~ischar(args{k + 1});
    count += merge(isnumeric(args{k}) && rows(args{k}) > 1, size(args{k}, 2), 1);
    k += 1;
  end
  count = max(count, 1);
end

function is_root = pyport_is_root(handle)
  is_root = isnumeric(handle) && isscalar(handle) && handle == 0;
end

function results = pyport_root(name, args)
  % The root object needs no toolkit, and jet, gray and getappdata all read it.
  results = {};
  if strcmp(name, 'get')
    results = {builtin('get', args{:})};
    return
  end
  for k = 2:2:numel(args) - 1
    if ~strcmpi(args{k}, 'currentfigure')
      pyport_undo('set', 0, args{k}, builtin('get', 0, args{k}));
      builtin('set', 0, args{k:k + 1});
    end
  end
end
