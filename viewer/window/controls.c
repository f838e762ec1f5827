#include "window/controls.h"

const char controls_help[] =
    "drag: orbit   right drag: pan   wheel: zoom   R: reset   space: pause   Q: quit\n"
    "1 exact   2 sliced   3 weighted   4 weighted-half   5 sorted   6 sliced-half\n"
    "0 tiers by frame time\n"
    "S: split view (shift with 1 to 6 picks its right side)   O: shuffle the draw order\n"
    "B: next buffer   C: next channel   P: back to the picture\n";

/* Digits go by their place on the keyboard, since shift and some layouts change their meaning. */
static void choose_technique(Stage *stage, SDL_Keysym key)
{
    int digit = key.scancode == SDL_SCANCODE_0 ? 0 : (int)key.scancode - SDL_SCANCODE_1 + 1;
    if (key.scancode < SDL_SCANCODE_1 || digit >= OIT_TECHNIQUE_COUNT)
        return;
    if (key.mod & KMOD_SHIFT) {
        stage->split = true;
        stage->compared = (oit_technique)digit;
    } else {
        stage->technique = (oit_technique)digit;
    }
}

static bool press(Stage *stage, SDL_Keysym key)
{
    switch (key.sym) {
    case SDLK_ESCAPE:
    case SDLK_q:
        return false;
    case SDLK_SPACE:
        stage->paused = !stage->paused;
        break;
    case SDLK_r:
        stage_reset(stage);
        break;
    case SDLK_s:
        stage->split = !stage->split;
        break;
    case SDLK_o:
        world_shuffle(stage->world, ++stage->seed);
        break;
    case SDLK_b:
        stage_show_next_buffer(stage);
        break;
    case SDLK_c:
        stage->channel = (stage->channel + 1) % CHANNEL_CHOICES;
        break;
    case SDLK_p:
        stage->buffer = SHOW_PICTURE;
        break;
    default:
        choose_technique(stage, key);
    }
    return true;
}

static void drag(Stage *stage, const SDL_MouseMotionEvent *motion)
{
    const float radians_a_height = 3;
    if (!motion->state || !stage->camera.placed)
        return;
    float right = (float)motion->xrel / (float)stage->target.height;
    float down = (float)motion->yrel / (float)stage->target.height;
    if (motion->state & SDL_BUTTON_LMASK)
        camera_orbit(&stage->camera, -radians_a_height * right, radians_a_height * down);
    else
        camera_pan(&stage->camera, -right, down);
    stage->camera_moved = true;
}

bool controls_apply(Stage *stage, const SDL_Event *event)
{
    if (event->type == SDL_KEYDOWN)
        return press(stage, event->key.keysym);
    if (event->type == SDL_MOUSEMOTION)
        drag(stage, &event->motion);
    if (event->type == SDL_MOUSEWHEEL && stage->camera.placed) {
        camera_zoom(&stage->camera, powf(0.9f, (float)event->wheel.y));
        stage->camera_moved = true;
    }
    return event->type != SDL_QUIT;
}
