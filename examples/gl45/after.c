#include "glass.h"
#include "renderer.h"

static oit_context *oit;
static oit_material *glass;

static void draw_panes(void)
{
    oit_begin(oit, &(oit_frame){.framebuffer = scene_framebuffer, .projection = projection});
    while (oit_next_pass(oit))
        for (int i = 0; i < PANES && oit_bind(oit, glass); i++)
            renderer_draw_pane(i);
}

int main(int count, char **arguments)
{
    if (!renderer_start())
        return 1;
    oit = oit_create(&(oit_desc){.get_proc = SDL_GL_GetProcAddress});
    glass = oit ? oit_load(oit, &glass_material) : NULL;
    return !glass || !renderer_run(draw_panes, count > 1 ? arguments[1] : NULL);
}
