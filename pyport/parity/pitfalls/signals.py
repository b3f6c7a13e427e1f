"""Interpolation, polynomials, convolution, the FFT and windows."""

from pyport.parity.pitfalls.entry import Example, Input, Pitfall
from pyport.parity.pitfalls.inputs import (
    MATRIX,
    ROW,
    TWO_OR_MORE,
    array,
    row,
)
from pyport.parity.pitfalls.rewrites import Option, Rewrite

PITFALLS = (
    Pitfall(
        "interp-outside",
        "Interpolating outside the table",
        "Octave's interp1 gives NaN outside the table, while np.interp repeats the end values.",
        "Pass left=np.nan and right=np.nan.",
        Example(
            {"t": row(0.5, 3, where="in -1..3")},
            octave="interp1([0 1 2], [5 7 6], t)",
            wrong="np.interp(t, [0, 1, 2], [5, 7, 6])",
            right="np.interp(t, [0, 1, 2], [5, 7, 6], left=np.nan, right=np.nan)",
        ),
        (
            Rewrite("np.interp(T, X, Y)", "np.interp(T, X, Y, left=np.nan, right=np.nan)"),
            Rewrite("np.interp(T, X, Y)", "np.interp(T, X, Y, left=0, right=0)"),
            Rewrite(
                "np.interp(T, X, Y)",
                'scipy.interpolate.interp1d(X, Y, fill_value="extrapolate")(T)',
            ),
            Option("scipy.interpolate.interp1d", "bounds_error", "False"),
            Option(
                "scipy.interpolate.CubicSpline scipy.interpolate.PchipInterpolator",
                "extrapolate",
                "False",
            ),
        ),
        about="interp1",
    ),
    Pitfall(
        "interp-arguments",
        "The arguments of interp1",
        "interp1 takes the table first and sorts it, "
        "while np.interp takes it last and trusts it to rise.",
        "Write interp1(x, y, t) as np.interp(t, x, y), with x in rising order.",
        Example(
            {"t": row(0.5, 1, 1.5, where="in 0..2")},
            octave="interp1([0 1 2], [5 7 6], t)",
            wrong="np.interp([0, 1, 2], [5, 7, 6], t)",
            right="np.interp(t, [0, 1, 2], [5, 7, 6])",
        ),
        (
            Rewrite("np.interp(X, Y, T, ...)", "np.interp(T, X, Y, ...)"),
            Rewrite("np.interp(T, X, Y, ...)", "np.interp(T, np.sort(X), Y[np.argsort(X)], ...)"),
        ),
        about="interp1",
    ),
    Pitfall(
        "trapz-arguments",
        "The arguments of trapz",
        "Octave's trapz takes x first, and NumPy's takes y first.",
        "Write trapz(x, y) as np.trapezoid(y, x).",
        Example(
            {"x": row(0, 1, 3), "y": row(2, 2, 5)},
            octave="trapz(x, y)",
            wrong="np.trapezoid(x, y)",
            right="np.trapezoid(y, x)",
            dims=TWO_OR_MORE,
        ),
        (
            Rewrite("np.trapezoid(X, Y, ...)", "np.trapezoid(Y, X, ...)"),
            Rewrite(
                "scipy.integrate.cumulative_trapezoid(X, Y, ...)",
                "scipy.integrate.cumulative_trapezoid(Y, X, ...)",
            ),
            Rewrite("np.trapezoid(Y, H)", "np.trapezoid(Y, dx=H)"),
        ),
        about="trapz cumtrapz",
    ),
    Pitfall(
        "cumtrapz-start",
        "cumtrapz starts at zero",
        "Octave's cumtrapz starts with a 0, and SciPy's leaves it out.",
        "Pass initial=0.",
        Example(
            {"y": row(1, 3, 5)},
            octave="cumtrapz(y)",
            wrong="scipy.integrate.cumulative_trapezoid(y)",
            right="scipy.integrate.cumulative_trapezoid(y, initial=0)",
            dims=TWO_OR_MORE,
        ),
        (Option("scipy.integrate.cumulative_trapezoid", "initial", "0"),),
        about="cumtrapz",
    ),
    Pitfall(
        "polynomial-order",
        "The order of coefficients",
        "Octave lists the highest power first, and np.polynomial the lowest.",
        "Use np.polyval, np.polyfit and np.roots, which follow Octave.",
        Example(
            {"p": row(1, 0, 5)},
            octave="polyval(p, 2)",
            wrong="np.polynomial.polynomial.polyval(2, p)",
            right="np.polyval(p, 2)",
        ),
        (
            Rewrite(
                ("np.polynomial.polynomial.polyval(X, P)", "np.polynomial.Polynomial(P)(X)"),
                "np.polyval(P, X)",
            ),
            Rewrite("np.polynomial.polynomial.polyfit(...)", "np.polyfit(...)"),
            Rewrite("np.polynomial.polynomial.polyder(P)", "np.polyder(P)"),
            Rewrite("np.polynomial.polynomial.polyroots(P)", "np.roots(P)"),
        ),
        about="polyval polyfit polyder roots",
    ),
    Pitfall(
        "conv-same",
        "The middle of a convolution",
        "For a kernel of even length, Octave's 'same' starts one sample later than NumPy's.",
        "Cut the full convolution from len(h) // 2, to the length of the first argument.",
        Example(
            {"x": row(1, 2, 4, 8), "h": array("float[1,k]", [1, 1])},
            octave="conv(x, h, 'same')",
            wrong='np.convolve(x, h, "same")',
            right="np.convolve(x, h)[len(h) // 2:][:len(x)]",
        ),
        (
            Rewrite('np.convolve(X, H, "same")', "np.convolve(X, H)[len(H) // 2:][:len(X)]"),
            Rewrite(
                'scipy.signal.convolve2d(X, H, "same")',
                "scipy.signal.convolve2d(X, H)[H.shape[0] // 2:, H.shape[1] // 2:][:X.shape[0], "
                ":X.shape[1]]",
            ),
            Rewrite('np.convolve(H, X, "same")', "np.convolve(H, X)[len(H) // 2:][:len(X)]"),
            Rewrite(
                'scipy.signal.correlate2d(X, H, "same")',
                "scipy.signal.correlate2d(X, H)[H.shape[0] // 2:, H.shape[1] // 2:][:len(X), "
                ":X.shape[1]]",
            ),
        ),
        about="conv:same conv2:same filter2",
    ),
    Pitfall(
        "conv-valid",
        "A kernel longer than the signal",
        "Octave's 'valid' convolution is empty when the kernel is the longer, "
        "while NumPy swaps the two.",
        "Cut the full convolution yourself.",
        Example(
            {"x": row(1, 2), "h": array("float[1,k]", [1, 1, 1])},
            octave="conv(x, h, 'valid')",
            wrong='np.convolve(x, h, "valid")',
            right="np.convolve(x, h)[len(h) - 1:len(x)]",
        ),
        (Rewrite('np.convolve(X, H, "valid")', "np.convolve(X, H)[len(H) - 1:len(X)]"),),
        about="conv:valid",
    ),
    Pitfall(
        "convolve-or-correlate",
        "Convolution against correlation",
        "conv and conv2 flip the kernel, while filter2 and the correlate functions do not.",
        'Match the function, and pass "full" to np.correlate, whose default is "valid".',
        Example(
            {"x": row(1, 2, 4)},
            octave="conv(x, [1 -1])",
            wrong='np.correlate(x, [1, -1], "full")',
            right='np.convolve(x, [1, -1], "full")',
        ),
        (
            Rewrite("np.correlate", "np.convolve"),
            Rewrite("np.convolve", "np.correlate"),
            Option("np.correlate", "mode", '"full"'),
            Rewrite("scipy.signal.convolve2d", "scipy.signal.correlate2d"),
            Rewrite("scipy.signal.correlate2d", "scipy.signal.convolve2d"),
            Rewrite("scipy.ndimage.correlate", "scipy.ndimage.convolve"),
            Rewrite("scipy.ndimage.convolve", "scipy.ndimage.correlate"),
        ),
        about="conv conv2 convn filter2 xcorr imfilter",
    ),
    Pitfall(
        "zero-padding",
        "What lies beyond the edge",
        "Octave's conv2 and filter2 pad with zeros, while scipy.ndimage mirrors the edge.",
        'Pass mode="constant".',
        Example(
            {"A": MATRIX},
            octave="conv2(A, ones(3), 'same')",
            wrong="scipy.ndimage.convolve(A, np.ones((3, 3)))",
            right='scipy.ndimage.convolve(A, np.ones((3, 3)), mode="constant")',
        ),
        (
            Option(
                "scipy.ndimage.convolve scipy.ndimage.correlate scipy.ndimage.convolve1d "
                "scipy.ndimage.correlate1d scipy.ndimage.uniform_filter "
                "scipy.ndimage.uniform_filter1d scipy.ndimage.median_filter",
                "mode",
                '"constant"',
            ),
        ),
        about="conv conv2 convn filter2 imfilter medfilt1 medfilt2",
    ),
    Pitfall(
        "fftshift-odd",
        "Undoing fftshift",
        "fftshift undoes itself only for an even length.",
        "Keep the original's choice between fftshift and ifftshift.",
        Example(
            {"x": ROW},
            octave="ifftshift(x)",
            wrong="np.fft.fftshift(x)",
            right="np.fft.ifftshift(x)",
        ),
        (
            Rewrite("np.fft.fftshift", "np.fft.ifftshift"),
            Rewrite("np.fft.ifftshift", "np.fft.fftshift"),
        ),
        about="fftshift ifftshift",
    ),
    Pitfall(
        "irfft-length",
        "The length of an inverse real FFT",
        "np.fft.irfft assumes an even length, while Octave's ifft keeps the length that it had.",
        "Pass the length.",
        Example(
            {"x": row(1, 2, 4)},
            octave="real(ifft(fft(x)))",
            wrong="np.fft.irfft(np.fft.rfft(x))",
            right="np.fft.irfft(np.fft.rfft(x), len(x))",
            dims=TWO_OR_MORE,
        ),
        (
            Rewrite("np.fft.irfft(np.fft.rfft(X))", "np.fft.irfft(np.fft.rfft(X), len(X))"),
            Rewrite("np.fft.irfft(S)", "np.fft.irfft(S, len(N))"),
            Rewrite("np.fft.irfft(S)", "np.fft.irfft(S, N)"),
        ),
        about="ifft",
    ),
    Pitfall(
        "window-symmetric",
        "Symmetric and periodic windows",
        "Octave's windows are symmetric, while SciPy's get_window is periodic by default.",
        "Pass fftbins=False.",
        Example(
            {"n": Input("int in 1..12", 4)},
            octave="hamming(n)",
            wrong='scipy.signal.get_window("hamming", n)',
            right='scipy.signal.get_window("hamming", n, fftbins=False)',
        ),
        (
            Option("scipy.signal.get_window", "fftbins", "False"),
            Rewrite("np.hanning(N)", "np.hanning(N + 2)[1:-1]"),
            Rewrite("np.hanning(N)", "np.hanning(N + 1)[:-1]"),
            Rewrite("np.hamming(N)", "np.hamming(N + 1)[:-1]"),
            Rewrite("F(..., sym=False)", "F(..., sym=True)"),
        ),
        about="hamming hanning hann blackman bartlett kaiser",
    ),
    Pitfall(
        "degrees",
        "Angles in degrees",
        "sind and cosd take degrees, while NumPy's functions take radians.",
        "Convert with np.deg2rad, and back with np.rad2deg.",
        Example(
            {"a": row(30, 45, where="in 10..80")},
            octave="sind(a)",
            wrong="np.sin(a)",
            right="np.sin(np.deg2rad(a))",
        ),
        (
            *(
                Rewrite(f"np.{name}(X)", f"np.{name}(np.deg2rad(X))")
                for name in ("sin", "cos", "tan")
            ),
            *(
                Rewrite(f"np.{name}(...)", f"np.rad2deg(np.{name}(...))")
                for name in ("arcsin", "arccos", "arctan", "arctan2")
            ),
        ),
        about="sind cosd tand asind acosd atand atan2d",
    ),
    Pitfall(
        "atan2",
        "atan2 knows the quadrant",
        "atan2(y, x) covers the whole circle, and the arctangent of y / x only half of it.",
        "Use np.arctan2, with y first.",
        Example(
            {"y": row(1, 1), "x": row(1, -1)},
            octave="atan2(y, x)",
            wrong="np.arctan(y / x)",
            right="np.arctan2(y, x)",
        ),
        (Rewrite(("np.arctan(Y / X)", "np.arctan2(X, Y)"), "np.arctan2(Y, X)"),),
        about="atan2 atan2d",
    ),
    Pitfall(
        "filter-length",
        "filter keeps the length",
        "filter(b, 1, x) is the start of the full convolution, which no mode of np.convolve gives.",
        "Cut the full convolution to the length of x, or use scipy.signal.lfilter.",
        Example(
            {"x": row(1, 2, 4, 8)},
            octave="filter([1 1 1], 1, x)",
            wrong='np.convolve(x, [1, 1, 1], "same")',
            right="np.convolve(x, [1, 1, 1])[:len(x)]",
        ),
        (
            Rewrite(
                ('np.convolve(X, H, "same")', 'np.convolve(X, H, "valid")', "np.convolve(X, H)"),
                "np.convolve(X, H)[:len(X)]",
            ),
            Rewrite("np.convolve(H, X, ...)", "np.convolve(H, X)[:len(X)]"),
        ),
        about="filter",
    ),
    Pitfall(
        "nearest-tie",
        "Halfway between two table entries",
        "Halfway between two points, "
        "interp1's 'nearest' takes the upper one and SciPy's the lower.",
        'Pass kind="nearest-up".',
        Example(
            {"t": row(0.5, 1.2, where="in 0..2")},
            octave="interp1([0 1 2], [5 7 6], t, 'nearest')",
            wrong='f = scipy.interpolate.interp1d([0, 1, 2], [5, 7, 6], "nearest")\nf(t)',
            right='f = scipy.interpolate.interp1d([0, 1, 2], [5, 7, 6], "nearest-up")\nf(t)',
        ),
        (Rewrite('"nearest"', '"nearest-up"', beside="scipy.interpolate.interp1d"),),
        about="interp1:nearest",
    ),
)
