/* What the window shows. It knows nothing of SDL, and draws to the default framebuffer. */
#ifndef VIEWER_STAGE_H
#define VIEWER_STAGE_H

#include "draw/renderer.h"
#include "settings.h"
#include "system/watch.h"
#include "window/presenter.h"

enum { SHOW_PICTURE = -1 };

typedef struct Stage {
    const Settings *settings;
    Renderer renderer;
    Presenter presenter;
    Target target;
    int samples;
    World *world;
    Watch *watch;
    Arena watch_memory;
    bool stale;    /* the files on disk have errors, so this is an earlier world */
    Arena scratch; /* lasts one frame */
    Camera camera;
    bool camera_moved; /* by the user, whose view then survives a reload */
    oit_technique technique, compared;
    bool split;
    oit_technique used[2]; /* in the last frame, on the left and on the right */
    int buffer, layer, channel;
    oit_buffer shown; /* in the last frame, unless that showed the picture */
    uint64_t seed;
    float time, frame_ms;
    bool paused;
} Stage;

/* False after printing why. Destroy it either way. */
bool stage_create(Stage *stage, const Arena *arena, const Settings *settings,
                  void *(*get_proc)(const char *name));
void stage_destroy(Stage *stage);

/* Goes back to the scene's own camera and time. */
void stage_reset(Stage *stage);

/* Goes on to the buffer's next layer, or else to the next buffer. */
void stage_show_next_buffer(Stage *stage);

/* True if a file had changed. Files with errors leave the last good world on show. */
bool stage_reload_if_changed(Stage *stage);

/* `seconds` is how long the last frame took. */
void stage_draw(Stage *stage, int width, int height, float seconds);

/* It lasts until the next frame. */
const char *stage_title(Stage *stage);

#endif
