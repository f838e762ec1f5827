#include "renderer.h"

#include <stdio.h>

enum { SAMPLES = 4, FRAME_BINDING = 0, THINGS_BINDING = 1 };

/* As thing.vert has it. */
typedef struct Thing {
    float tint[4], glow[4], size[2], angle, turn_rate;
} Thing;

/* The panes cross, so no order of draws is right. The last thing is an opaque bar. */
static const Thing things[PANES + 1] = {
    {{4, 0.2f, 0.2f, 0.6f}, {1, 0.5f, 0, 0.8f}, {1.5f, 1}, 0.3f, 0.5f},
    {{0.2f, 2, 0.2f, 0.6f}, {0, 0, 0, 0.5f}, {1.5f, 1}, 1.2f, 0.5f},
    {{0.2f, 0.2f, 3, 0.6f}, {0, 0.5f, 1, 0.3f}, {1.5f, 1}, 2.3f, 0.5f},
    {{1, 1, 1, 1}, {1, 1, 1, 1}, {2.5f, 0.1f}, 0, -2}};

/* 45 degrees high, from 0.1 to 100. */
const float projection[16] = {[0] = 2.4142136f * HEIGHT / WIDTH,
                              [5] = 2.4142136f,
                              [10] = -1.002002f,
                              [11] = -1,
                              [14] = -0.2002002f};

GLuint scene_framebuffer;

static SDL_Window *window;
static GLuint thing_program, finish_program, frame_block;
static GLuint resolved_framebuffer, resolved[ATTACHMENTS];

static GLuint load_program(const char *vertex_path, const char *fragment_path)
{
    GLuint program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        char *text = SDL_LoadFile(i ? fragment_path : vertex_path, NULL);
        if (!text)
            return 0;
        GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 1, (const char *const *)&text, NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
        SDL_free(text);
    }
    glLinkProgram(program);
    return program;
}

static void make_targets(void)
{
    static const GLenum points[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1,
                                    GL_COLOR_ATTACHMENT2, GL_DEPTH_ATTACHMENT};
    static const GLenum formats[] = {GL_RGBA16F, GL_RG16F, GL_R11F_G11F_B10F,
                                     GL_DEPTH_COMPONENT32F};
    GLuint sampled[ATTACHMENTS + 1];
    glCreateFramebuffers(1, &scene_framebuffer);
    glCreateTextures(GL_TEXTURE_2D_MULTISAMPLE, ATTACHMENTS + 1, sampled);
    for (int i = 0; i <= ATTACHMENTS; i++) {
        glTextureStorage2DMultisample(sampled[i], SAMPLES, formats[i], WIDTH, HEIGHT, GL_TRUE);
        glNamedFramebufferTexture(scene_framebuffer, points[i], sampled[i], 0);
    }
    glNamedFramebufferDrawBuffers(scene_framebuffer, ATTACHMENTS, points);
    glCreateFramebuffers(1, &resolved_framebuffer);
    glCreateTextures(GL_TEXTURE_2D, ATTACHMENTS, resolved);
    for (int i = 0; i < ATTACHMENTS; i++) {
        glTextureStorage2D(resolved[i], 1, formats[i], WIDTH, HEIGHT);
        glTextureParameteri(resolved[i], GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glNamedFramebufferTexture(resolved_framebuffer, points[i], resolved[i], 0);
    }
}

static void make_buffers(void)
{
    GLuint things_block, no_attributes;
    glCreateBuffers(1, &frame_block);
    glNamedBufferStorage(frame_block, sizeof(float[20]), NULL, GL_DYNAMIC_STORAGE_BIT);
    glNamedBufferSubData(frame_block, 0, sizeof projection, projection);
    glBindBufferBase(GL_UNIFORM_BUFFER, FRAME_BINDING, frame_block);
    glCreateBuffers(1, &things_block);
    glNamedBufferStorage(things_block, sizeof things, things, 0);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, THINGS_BINDING, things_block);
    glCreateVertexArrays(1, &no_attributes);
    glBindVertexArray(no_attributes);
}

bool renderer_start(void)
{
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 4);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 5);
    window = SDL_CreateWindow("Glowing panes", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
                              WIDTH, HEIGHT, SDL_WINDOW_OPENGL);
    if (window && SDL_GL_CreateContext(window)) {
        thing_program = load_program("thing.vert", "thing.frag");
        finish_program = load_program("finish.vert", "finish.frag");
    }
    if (!thing_program || !finish_program) {
        SDL_Log("%s", SDL_GetError());
        return false;
    }
    make_targets();
    make_buffers();
    glBindFramebuffer(GL_FRAMEBUFFER, scene_framebuffer);
    return true;
}

void renderer_draw_pane(int index)
{
    glDrawArrays(GL_TRIANGLE_STRIP, 4 * index, 4);
}

static void draw_scene(void (*draw_panes)(void), float seconds)
{
    static const float clear_values[ATTACHMENTS][4] = {{0.4f, 0.4f, 0.4f, 1}};
    glNamedBufferSubData(frame_block, sizeof projection, sizeof seconds, &seconds);
    glBindFramebuffer(GL_FRAMEBUFFER, scene_framebuffer);
    for (int i = 0; i < ATTACHMENTS; i++)
        glClearBufferfv(GL_COLOR, i, clear_values[i]);
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glUseProgram(thing_program);
    glDrawArrays(GL_TRIANGLE_STRIP, 4 * PANES, 4);

    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glColorMaski(VELOCITY, GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glDepthMask(GL_FALSE);
    draw_panes();
    glDepthMask(GL_TRUE);
    glColorMaski(VELOCITY, GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDisable(GL_BLEND);
    glDisable(GL_DEPTH_TEST);
}

static void finish_frame(void)
{
    for (int i = 0; i < ATTACHMENTS; i++) {
        glNamedFramebufferReadBuffer(scene_framebuffer, GL_COLOR_ATTACHMENT0 + i);
        glNamedFramebufferDrawBuffer(resolved_framebuffer, GL_COLOR_ATTACHMENT0 + i);
        glBlitNamedFramebuffer(scene_framebuffer, resolved_framebuffer, 0, 0, WIDTH, HEIGHT, 0, 0,
                               WIDTH, HEIGHT, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glBindTextures(0, ATTACHMENTS, resolved);
    glUseProgram(finish_program);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

static bool save_frame(const char *path)
{
    static float pixels[ATTACHMENTS + 1][HEIGHT * WIDTH * 3];
    for (int i = 0; i < ATTACHMENTS; i++)
        glGetTextureImage(resolved[i], 0, GL_RGB, GL_FLOAT, sizeof *pixels, pixels[i]);
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGB, GL_FLOAT, pixels[ATTACHMENTS]);
    FILE *file = fopen(path, "wb");
    if (!file) {
        perror(path);
        return false;
    }
    fprintf(file, "PF\n%d %d\n-1.0\n", WIDTH, (ATTACHMENTS + 1) * HEIGHT);
    bool written = fwrite(pixels, sizeof pixels, 1, file) == 1;
    return fclose(file) == 0 && written && glGetError() == GL_NO_ERROR;
}

bool renderer_run(void (*draw_panes)(void), const char *screenshot)
{
    while (!SDL_QuitRequested()) {
        draw_scene(draw_panes, screenshot ? 0 : (float)SDL_GetTicks() / 1000);
        finish_frame();
        if (screenshot)
            return save_frame(screenshot);
        SDL_GL_SwapWindow(window);
        SDL_FlushEvents(SDL_QUIT + 1, SDL_LASTEVENT);
    }
    return true;
}
