function calls = pyport_note(number, args)
  % Keep a few calls of each shape to the function with this number. With no arguments, hand them
  % over. They are kept in the root object, which outlasts `clear all`.
  calls = builtin('get', 0, 'userdata');
  if ~iscell(calls)
    calls = cell(0, 3);
  end
  if nargin == 0
    builtin('set', 0, 'userdata', []);
    return
  end

  sizes = cellfun(@(arg) sprintf('%s%s', class(arg), sprintf(' %d', size(arg))), args, ...
                  'UniformOutput', false);
  key = [sprintf('%d:', number), sizes{:}];
  alike = find(strcmp(calls(:, 3), key));
  if numel(alike) >= 3
    calls{alike(end), 2} = args;  % the first two and the latest
  elseif sum([calls{:, 1}] == number) < 24
    calls(end + 1, :) = {number, args, key};
  end
  builtin('set', 0, 'userdata', calls);
end
