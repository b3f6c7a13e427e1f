function pyport_called(number, direction, varargin)
  % A probe: hold a function's arguments, given by name, as it is entered, and note the call as it
  % returns. Without arguments, forget the calls so far. Given only a number, allow so many more.
  persistent held = {};
  persistent kinds = {};
  persistent counts = [];
  persistent room = Inf;
  if nargin == 0
    [held, kinds, counts, room] = {{}, {}, [], Inf}{:};
    return
  elseif nargin == 1
    [held, room] = {{}, number}{:};
    return
  elseif --room < 0
    % The calls that are under way are noted as far as they can be: the outermost one.
    for outermost = held(find(~cellfun('isempty', held), 1))
      pyport_note(outermost{1}{1}, '', 0, outermost{1}{2:end});
    end
    held = {};
    error('pyport:full', 'the example has made enough calls');
  end
  callers = dbstack(2, '-completenames');
  depth = numel(callers) + 1;
  if strcmp(direction, 'in')
    held{depth} = {number};
    for name = varargin
      if evalin('caller', ['builtin("exist", "' name{1} '", "var")'])
        value = evalin('caller', name{1});
        held{depth} = [held{depth}, merge(strcmp(name{1}, 'varargin'), value, {value})];
      end
    end
    return
  end

  % The nearest of the user's lines is the caller, also through cellfun or fminunc.
  copies = [pyport_home() '/copies'];
  caller = callers(find(strncmp({callers.file}, copies, numel(copies)), 1));
  if isempty(caller) || numel(held) < depth || ~iscell(held{depth})
    return
  end
  [args, held{depth}] = {held{depth}(2:end), []}{:};
  % Of each function, 24 combinations of classes and sizes are noted, each less and less often.
  kind = prefix = sprintf('%d:', number);
  for arg = args
    kind = [kind, class(arg{1}), sprintf(' %d', builtin('size', arg{1}))];
  end
  if ~any(strcmp(kinds, kind)) && sum(strncmp(kinds, prefix, numel(prefix))) < 24
    [kinds{end + 1}, counts(end + 1)] = {kind, 0}{:};
  end
  counts += strcmp(kinds, kind);
  if any(counts(strcmp(kinds, kind))(:) == [1:12, 2 .^ (4:30)])
    file = canonicalize_file_name(caller.file);  % see pyport_enter.m
    pyport_note(number, file(numel(copies) + 1:end), caller.line, args{:});
  end
end
