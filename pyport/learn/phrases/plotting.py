"""Plotting commands and their Matplotlib counterparts. Pictures are not compared."""

from functools import partial

from pyport.learn.live import Phrase
from pyport.learn.phrases.section import Section

plot = partial(Phrase, kind="plot")

SECTIONS = {
    "plotting": Section(
        "Plotting (not compared)",
        [
            plot("plot(t, y)", "plt.plot(t, y)"),
            plot(
                "hold on\nplot(t, -y, 'r')",
                "plt.plot(t, -y, 'r')",
                "Matplotlib always holds.",
            ),
            plot("plot(t, y, 'rx', 'MarkerSize', 10)", "plt.plot(t, y, 'rx', markersize=10)"),
            plot(
                "xlabel('time')\nylabel('value')\ntitle('my plot')\nlegend('sin')",
                "plt.xlabel('time')\nplt.ylabel('value')\n"
                "plt.title('my plot')\nplt.legend(['sin'])",
            ),
            plot("axis([0.5 1 -1 1])", "plt.axis([0.5, 1, -1, 1])"),
            plot(
                "figure(2)\nsubplot(1, 2, 1)",
                "plt.figure(2)\nplt.subplot(1, 2, 1)",
                "Subplots count from 1 in both.",
            ),
            plot("hist(y, 50)", "plt.hist(y, 50)"),
            plot(
                "imagesc(eye(5))\ncolorbar\ncolormap gray",
                "plt.imshow(np.eye(5), cmap='gray')\nplt.colorbar()",
            ),
            plot("contour(t, t, y' * y)", "plt.contour(t, t, np.outer(y, y))"),
            plot("print -dpng myPlot.png", "plt.savefig('myPlot.png')"),
            plot("clf\nclose", "plt.clf()\nplt.close()"),
        ],
        Phrase(
            "t = 0:0.01:0.98;\ny = sin(8 * pi * t);",
            "import matplotlib.pyplot as plt\nt = np.linspace(0, 0.98, 99)\n"
            "y = np.sin(8 * np.pi * t)",
        ),
        "These are not run here. In a script, end with `plt.show()` to see the picture.",
    ),
}
