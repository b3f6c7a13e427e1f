function pyport_write(out, values, depth)
  % Write the cell array values as one column. The limits are those of values.py.
  count = numel(values);
  if count == 0
    fwrite(out, [13, 0, 0, 0, 0, 0], 'double');
    return
  end
  first = values{1};
  name = class(first);
  if count == 1 && strcmp(name, 'double') && isreal(first) && ~issparse(first) ...
      && ndims(first) == 2 && numel(first) < 1e4 && depth <= 32
    % One small double matrix is the usual result of a single call.
    fwrite(out, [1; 1; size(first)'; 0; 0; first(:)], 'double');
    return
  end

  values = values(:);
  [classes, stored] = pyport_classes();
  kind = find(strcmp(name, classes));
  too_large = pyport_too_large(values);
  alike = pyport_alike(values, name) & too_large == too_large(1);
  if ~all(alike)
    if sum(alike) < count / 16
      % Peeling off one rare kind at a time would take quadratic time.
      alike = (1:count)' <= count / 2;
    end
    builtin('max_recursion_depth', 1000, 'local');
    fwrite(out, [17, count, 0, 0, 0, 0], 'double');
    pyport_write(out, {alike}, 0);
    pyport_write(out, values(alike), depth);
    pyport_write(out, values(~alike), depth);
  elseif depth > 32
    pyport_refuse(out, count, 'a value nested more than 32 levels deep');
  elseif strcmp(name, 'pyport_undrawn')
    pyport_refuse(out, count, 'a value read from a plot that was never drawn');
  elseif isempty(kind)
    pyport_refuse(out, count, ['a value of class ' name]);
  elseif too_large(1) || (sum(cellfun('prodofsize', values)) > 1e8 && ~issparse(first))
    pyport_refuse(out, count, 'a value of more than 100,000,000 elements');
  elseif issparse(first)
    fwrite(out, [16, count, 0, 0, 0, 0], 'double');
    parts = cell(1, 4);
    [parts{:}] = cellfun(@pyport_sparse_parts, values, 'UniformOutput', false);
    for k = 1:4
      pyport_write(out, parts{k}, depth);
    end
  elseif iscomplex(first)
    fwrite(out, [15, count, 0, 0, 0, 0], 'double');
    pyport_write(out, cellfun(@real, values, 'UniformOutput', false), depth);
    pyport_write(out, cellfun(@imag, values, 'UniformOutput', false), depth);
  else
    flat = pyport_write_shapes(out, values, kind);
    if kind == 13
      pyport_write(out, flat, depth + 1);
    elseif kind == 14
      fields = __fieldnames__(first);
      pyport_write(out, fields, 0);
      for k = 1:numel(fields)
        pyport_write(out, {flat.(fields{k})}, depth + 1);
      end
    elseif kind == 12
      fwrite(out, uint8(flat), 'uint8');
    else
      fwrite(out, flat, stored{kind});
    end
  end
end

function too_large = pyport_too_large(values)
  too_large = cellfun('prodofsize', values) > 1e8;
  if any(too_large)
    too_large &= ~cellfun(@issparse, values);
  end
end

function alike = pyport_alike(values, name)
  % Which values can share a column with the first?
  alike = cellfun('isclass', values, name);
  if strcmp(name, 'struct')
    fields = cellfun(@__fieldnames__, values(alike), 'UniformOutput', false);
    same = cellfun('prodofsize', fields) == numel(fields{1});
    if ~isempty(fields{1})
      same(same) = all(strcmp([fields{same}], fields{1}(:, ones(1, sum(same)))), 1);
    end
    alike(alike) = same;
  elseif isnumeric(values{1}) || islogical(values{1})
    form = cellfun('isreal', values) + 2 * cellfun(@issparse, values);
    alike &= form == form(1);
  end
end

function flat = pyport_write_shapes(out, values, kind)
  % Write the header and the shapes, and return all the elements in column-major order.
  count = numel(values);
  flat = values{1};
  if ndims(flat) == 2 && size_equal(values{:}) && ~isempty(flat)
    fwrite(out, [kind, count, size(flat), 0, 0], 'double');
    if count > 1
      flat = horzcat(values{:});
    end
    return
  end
  shapes = zeros(max(cellfun('ndims', values)), count);
  for k = 1:rows(shapes)
    shapes(k, :) = cellfun('size', values, k);
  end
  fwrite(out, [kind; count; 0; 0; rows(shapes); 0; shapes(:)], 'double');
  pieces = cellfun(@vec, values(all(shapes, 1)), 'UniformOutput', false);
  if ~isempty(pieces)
    flat = vertcat(pieces{:});
  end
end

function [i, j, entries, shape] = pyport_sparse_parts(matrix)
  [i, j, entries] = find(matrix);
  shape = size(matrix);
  if islogical(matrix)
    entries = logical(entries);
  elseif iscomplex(matrix)
    entries = complex(entries);
  end
end

function pyport_refuse(out, count, what)
  fwrite(out, [18, count, 0, 0, 0, 0], 'double');
  pyport_write(out, {what}(ones(count, 1)), 0);
end
