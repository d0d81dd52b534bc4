"""The green table."""

from blackjack.ui.app.art.felt import Scene, paint_felt
from blackjack.ui.app.art.picture import Picture
from blackjack.ui.app.widgets.canvas import Canvas


class FeltView(Canvas):
    scene: Scene | None = None

    def show(self, scene: Scene) -> None:
        if scene != self.scene:
            self.scene = scene
            self.redraw()

    def draw(self, width: int, height: int) -> Picture:
        return paint_felt(self.scene, width, height, self.finish) if self.scene else Picture()
