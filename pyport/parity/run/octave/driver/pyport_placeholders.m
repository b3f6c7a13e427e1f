function results = pyport_placeholders(name, wanted)
  % What a plotting call returns when nothing is drawn. A query gives NaN, which lets the plotting
  % code go on but cannot pass for a real result.
  switch name
    case {'xlim', 'ylim', 'zlim', 'caxis', 'clim'}
      value = NaN(1, 2);
    case {'axis', 'get'}
      value = NaN(1, 4);
    case {'colormap', 'contour', 'contour3', 'contourf', 'view', 'xticks', 'yticks', 'zticks'}
      value = NaN;
    case {'bar', 'barh', 'stairs'}
      value = merge(wanted > 1, NaN, 0);
    otherwise
      value = 0;
  end
  results = {value}(ones(1, wanted));
end
