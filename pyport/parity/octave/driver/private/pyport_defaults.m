function defaults = pyport_defaults()
  % The arguments of the calls of builtin that put Octave's options back as they are now.
  % state.py lists these names too, to know which references need that.
  names = {'debug_on_error', 'debug_on_warning', 'fixed_point_format', 'max_recursion_depth', ...
           'print_empty_dimensions', 'save_default_options', 'save_precision', ...
           'split_long_rows', 'string_fill_char', 'struct_levels_to_print', 'svd_driver'};
  lsode = {'absolute tolerance', 'relative tolerance', 'integration method', 'step limit', ...
           'initial step size', 'maximum order', 'maximum step size', 'minimum step size'};
  quadrature = {'absolute tolerance', 'relative tolerance', ...
                'single precision absolute tolerance', 'single precision relative tolerance'};
  defaults = {{'spparms', builtin('spparms')}};
  for name = names
    defaults{end + 1} = {name{1}, builtin(name{1})};
  end
  for key = lsode
    defaults{end + 1} = {'lsode_options', key{1}, builtin('lsode_options', key{1})};
  end
  for key = quadrature
    defaults{end + 1} = {'quad_options', key{1}, builtin('quad_options', key{1})};
  end
end
