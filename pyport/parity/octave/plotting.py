"""The stand-ins that let a reference plot where nothing is drawn."""

_NAMES = """
    abyss addpoints alpha ancestor animatedline annotation area axes axis bar bar3 barh box boxchart
    boxplot bubblechart bubblelim camlight camorbit campos camtarget camup camva camzoom caxis cla
    clabel clc clearpoints clf clim close colorbar colormap colororder comet comet3 compass contour
    contour3 contourf copyobj daspect datetick delete drawnow errorbar exportgraphics ezcontour
    ezmesh ezplot ezplot3 ezpolar ezsurf fcontour feather figure fill fill3 fimplicit findall
    findobj fmesh fplot fplot3 fsurf gca gcf geoplot get getframe gobjects grid groot heatmap hidden
    histogram histogram2 hold image imagesc imshow isgraphics ishandle ishold isvalid legend light
    lightangle lighting line linkaxes loglog lsline material mesh meshc meshz movegui msgbox newplot
    nexttile orderedcolors parula patch pause pbaspect pcolor pie pie3 plot plot3 plotmatrix plotyy
    polar polaraxes polarbubblechart polarhistogram polarplot polarscatter print quiver quiver3
    rectangle refline refresh ribbon rlim rotate3d rticks saveas savefig scatter scatter3 semilogx
    semilogy set sgtitle shading shg sky slice spy stairs stem stem3 streamline subplot subtitle
    surf surface surfc surfl swarmchart text thetalim thetaticks tiledlayout title trimesh triplot
    trisurf uicontrol uistack view waitbar waterfall xlabel xlim xline xtickangle xtickformat
    xticklabels xticks ylabel ylim yline ytickangle ytickformat yticklabels yticks yyaxis zlabel
    zlim zoom ztickangle zticklabels zticks
"""
PLOTTING = frozenset(_NAMES.split())
# What plotting code does with an axis limit, say. The outcome is as unknown as the limit itself.
_ARITHMETIC = """
    abs all and any ceil colon columns cos ctranspose diff eq exp floor ge gt horzcat isempty
    isequal isfinite ismember isnan isnumeric le length linspace log log10 logspace lt max mean min
    minus mod mpower mrdivide mtimes ndims ne not num2str or permute plus power rdivide repmat
    reshape round rows sin size sprintf sqrt strcmp strcmpi subsasgn subsref sum times transpose
    uminus vertcat
"""
# What code does with an array of handles. Octave itself knows such an array's size.
_ON_HANDLES = "ctranspose eq horzcat ne num2cell subsasgn subsref transpose vertcat"

# As in driver_files.py: folder -> body of the stand-in -> the functions that it replaces
STAND_INS = {
    "unattended": {
        "varargout = pyport_placeholders('$name', nargout, varargin);": _NAMES,
    },
    "unattended/@pyport_undrawn": {
        "varargout = {class(struct(), '$name')};": "pyport_undrawn",
        "varargout(1:max(nargout, 1)) = {pyport_undrawn()};": _ARITHMETIC,
        "varargout = {1};": "end",
        # Octave itself asks for numel before it assigns to a property, and needs a number.
        "is_asked = pyport_is_marked(dbstack(1)(1), 'numel');\n"
        "  varargout = {1, pyport_undrawn()}(1 + is_asked);": "numel",
        "error('pyport:undrawn', 'this needs a value from a plot that was never drawn');": (
            "double logical subsindex"
        ),
    },
    "unattended/@pyport_graphic": {
        # Each handle has a number, by which it is compared and deleted.
        "varargout = {class(struct('id', num2cell(varargin{1})), '$name')};": "pyport_graphic",
        "h = struct(varargin{1}); varargout = {reshape([h.id], size(h))};": "pyport_numbers",
        "varargout = {pyport_graphics('$name', varargin{:})};": _ON_HANDLES,
        "varargout = {pyport_undrawn()};": "double isprop",
        "[varargout{1:nargout}] = hist(varargin{2:end});": "hist",
        "varargin{2} = num2cell(varargin{2});\n"
        "  [varargout{1:nargout}] = cellfun(varargin{:});": "arrayfun",
    },
}
