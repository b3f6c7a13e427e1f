function [classes, stored] = pyport_classes()
  % The classes in the order of their kinds on the wire, and the type that each is stored as.
  classes = {'double', 'single', 'int8', 'int16', 'int32', 'int64', 'uint8', 'uint16', ...
             'uint32', 'uint64', 'logical', 'char', 'cell', 'struct'};
  stored = [classes(1:10), {'uint8', 'uint8'}];
end
