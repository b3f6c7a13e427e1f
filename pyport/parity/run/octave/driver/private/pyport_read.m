function values = pyport_read(in, home)
  % Read one column as a count-by-1 cell array.
  head = fread(in, 6, 'double');
  kind = head(1);
  count = head(2);
  if kind == 1 && count == 1 && ~(head(5) || head(6))
    % One double matrix is the usual argument of a single call.
    values = {reshape(fread(in, head(3) * head(4), 'double'), head(3), head(4))};
    return
  elseif count == 0
    values = cell(0, 1);
    return
  elseif kind > 14
    values = pyport_read_composite(in, home, kind, count);
    return
  end

  if head(5)
    shapes = fread(in, [head(5), count], 'double');
    total = sum(prod(shapes, 1));
  else
    shapes = head(3:4);
    total = head(3) * head(4) * count;
  end
  if kind == 13
    flat = pyport_read(in, home);
  elseif kind == 14
    flat = pyport_read_struct(in, home, total);
  else
    flat = pyport_read_raw(in, home, kind, total, head(6));
  end

  if count == 1
    values = {reshape(flat, shapes')};
  elseif ~head(5) && total == count
    values = num2cell(flat);
  elseif ~head(5) && total && kind < 12
    values = num2cell(reshape(flat, head(3), head(4), count), [1, 2])(:);
  else
    shapes = shapes .* ones(1, count);
    pieces = mat2cell(reshape(flat, total, 1), prod(shapes, 1), 1);
    values = cellfun(@reshape, pieces, num2cell(shapes', 2), 'UniformOutput', false);
  end
end

function flat = pyport_read_raw(in, home, kind, total, bulk)
  if bulk
    file = sprintf('%s/bulk%d', home, bulk);
    flat = load('-binary', file).x;
    unlink(file);
  else
    [~, stored] = pyport_classes();
    flat = fread(in, total, ['*' stored{kind}]);
  end
  if kind == 11
    flat = logical(flat);
  elseif kind == 12
    flat = char(flat);
  end
end

function flat = pyport_read_struct(in, home, total)
  fields = pyport_read(in, home)';
  if isempty(fields)
    flat = resize(struct(), total, 1);
    return
  end
  for k = 1:columns(fields)
    fields{2, k} = pyport_read(in, home);
  end
  flat = struct(fields{:});
end

function values = pyport_read_composite(in, home, kind, count)
  builtin('max_recursion_depth', 1000, 'local');
  parts = cell(1, [2, 4, 3, 1](kind - 14));
  for k = 1:numel(parts)
    parts{k} = pyport_read(in, home);
  end
  if kind == 17
    mask = parts{1}{1};
    values = cell(count, 1);
    values(mask) = parts{2};
    values(~mask) = parts{3};
  else
    build = {@complex, @pyport_sparse, [], @pyport_lazy_handle}{kind - 14};
    values = cellfun(build, parts{:}, 'UniformOutput', false);
  end
end

function matrix = pyport_sparse(i, j, entries, shape)
  matrix = sparse(i, j, entries, shape(1), shape(2));
  if iscomplex(entries)
    matrix = complex(matrix);
  end
end

function handle = pyport_lazy_handle(source)
  % Bad source must fail the case that uses it, not the driver.
  try
    handle = pyport_handle(regexprep(source, '^\s*(@\s*(?=\w))?', ''));
  catch problem
    message = problem.message;
    handle = @(varargin) error('pyport:handle', 'the handle %s is not valid: %s', source, message);
  end
end
