#include "renderer.h"

static void draw_panes(void)
{
    for (int i = 0; i < PANES; i++)
        renderer_draw_pane(i);
}

int main(int count, char **arguments)
{
    if (!renderer_start())
        return 1;
    return !renderer_run(draw_panes, count > 1 ? arguments[1] : NULL);
}
