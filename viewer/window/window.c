#include "window/window.h"

#include "complain.h"
#include "window/controls.h"

#include <stdio.h>

enum { GLANCE_MS = 250 };

static void loop(SDL_Window *window, Stage *stage)
{
    Uint64 last_frame = SDL_GetPerformanceCounter(), last_glance = 0;
    for (float seconds = 0;;) {
        for (SDL_Event event; SDL_PollEvent(&event);)
            if (!controls_apply(stage, &event))
                return;
        int width = 0, height = 0;
        SDL_GL_GetDrawableSize(window, &width, &height);
        stage_draw(stage, width, height, seconds);
        SDL_GL_SwapWindow(window);
        Uint64 now = SDL_GetPerformanceCounter();
        seconds = (float)(now - last_frame) / (float)SDL_GetPerformanceFrequency();
        stage_reload_if_changed(stage);
        if (SDL_GetTicks64() - last_glance >= GLANCE_MS) {
            last_glance = SDL_GetTicks64();
            SDL_SetWindowTitle(window, stage_title(stage));
        }
        last_frame = SDL_GetPerformanceCounter();
    }
}

/* With no display, SDL falls back on drivers whose windows nobody can see. */
static bool start_video(void)
{
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return false;
    const char *driver = SDL_GetCurrentVideoDriver();
    return SDL_getenv("SDL_VIDEODRIVER") ||
           (!string_equals(driver, "offscreen") && !string_equals(driver, "dummy"));
}

static bool show(Arena *arena, const Settings *settings, SDL_Window *window)
{
    Stage stage;
    bool ok = stage_create(&stage, arena, settings, SDL_GL_GetProcAddress);
    if (ok) {
        const Scene *scene = &stage.world->scene;
        SDL_SetWindowSize(window, settings->width ? settings->width : scene->width,
                          settings->width ? settings->height : scene->height);
        SDL_SetWindowPosition(window, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
        SDL_ShowWindow(window);
        SDL_GL_SetSwapInterval(1);
        fputs(controls_help, stdout);
        fflush(stdout);
        loop(window, &stage);
    }
    stage_destroy(&stage);
    return ok;
}

bool run_window(Arena *arena, const Settings *settings)
{
    if (!start_video()) {
        SDL_Quit();
        return complain("there is no display for a window; -o FILE.png draws without one");
    }
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    SDL_Window *window = SDL_CreateWindow(
        "oitc-view", 0, 0, 640, 360, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIDDEN);
    SDL_GLContext context = window ? SDL_GL_CreateContext(window) : NULL;
    bool ok = context ? show(arena, settings, window)
                      : complain("cannot open a window with GLES 3: %s", SDL_GetError());
    SDL_GL_DeleteContext(context);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return ok;
}
