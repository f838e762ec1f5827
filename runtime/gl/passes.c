/* Sets GL up as a planned pass says. */
#include "gl/gl.h"

static const unsigned color_points[OIT_MOST_TARGETS] = {
    GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT0 + 1, GL_COLOR_ATTACHMENT0 + 2,
    GL_COLOR_ATTACHMENT0 + 3};

static oit_image *image_at(const oit_gl *gl, const oit_pass_plan *pass, int place)
{
    return oit_image_for(gl, &pass->images[place]);
}

static void attach(const oit_gl *gl, unsigned point, oit_attachment attachment, int samples)
{
    if (attachment.type == GL_TEXTURE)
        gl->FramebufferTexture2D(GL_FRAMEBUFFER, point,
                                 samples ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D,
                                 attachment.name, 0);
    else
        gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, attachment.name);
}

/* It is done for every pass, because the host may have made another object under the same name. */
static void attach_depth(const oit_gl *gl, const oit_pass_plan *pass)
{
    oit_attachment depth = {0}, stencil = {0};
    if (pass->attaches_host_depth) {
        depth = gl->host.depth;
        stencil = gl->host.stencil;
    } else if (pass->images[OIT_TESTED_DEPTH].buffer) {
        const oit_image *copy = image_at(gl, pass, OIT_TESTED_DEPTH);
        depth = copy->samples ? (oit_attachment){GL_RENDERBUFFER, (int)copy->renderbuffers[0]}
                              : (oit_attachment){GL_TEXTURE, (int)copy->texture};
        if (copy->format.format == GL_DEPTH_STENCIL)
            stencil = depth;
    }
    attach(gl, gl->host.depth_point, depth, pass->images[OIT_FIRST_TARGET].samples);
    attach(gl, GL_STENCIL_ATTACHMENT, stencil, pass->images[OIT_FIRST_TARGET].samples);
}

/* Binds a framebuffer with the pass's images, and returns how many colour attachments it has. */
static int bind_targets(oit_gl *gl, const oit_pass_plan *pass)
{
    oit_image *first = image_at(gl, pass, OIT_FIRST_TARGET);
    oit_bind_image(gl, first);
    gl->bound_framebuffer = first->framebuffer;
    if (pass->images[OIT_FIRST_TARGET].storage == OIT_FLOAT_DEPTH)
        return 0;
    attach_depth(gl, pass);
    if (gl->device.es2)
        return 1;
    int count = oit_attachments_of(first);
    for (int i = 1; i < OIT_MOST_DRAWN && pass->images[OIT_FIRST_TARGET + i].buffer; i++)
        count = oit_attach_image(gl, image_at(gl, pass, OIT_FIRST_TARGET + i), count);
    for (int i = count; i < OIT_MOST_TARGETS; i++)
        attach(gl, color_points[i], (oit_attachment){0}, 0);
    gl->DrawBuffers(count, color_points);
    return count;
}

/* Only trying tells a 2D texture from the first layer of an array, and a name may stand for another
 * texture in each frame. So each frame tries, though only the first with a name waits for GL. */
static bool can_attach(oit_gl *gl, const oit_pass_plan *pass)
{
    oit_host *host = &gl->host;
    oit_surface *surface = host->surface;
    uint64_t bit = (uint64_t)1 << (host->depth.name & 63);
    bool is_new = !(surface->attach_tried & bit);
    if (!is_new && (host->depth_attaches || host->depth.type != GL_TEXTURE))
        return true;
    surface->attach_tried |= bit;
    if (is_new)
        oit_take_errors(gl);
    oit_bind_image(gl, image_at(gl, pass, OIT_FIRST_TARGET));
    attach(gl, host->depth_point, (oit_attachment){0}, 0);
    bind_targets(gl, pass);
    bool failed = !oit_attachment_at(gl, host->depth_point).type;
    if (is_new || failed) {
        failed |= !oit_is_complete(gl);
        failed |= oit_take_errors(gl);
    }
    surface->attach_failed |= failed ? bit : 0;
    host->depth_attaches = !failed;
    return !failed;
}

static bool make_image(oit_gl *gl, const oit_image_plan *plan)
{
    static const oit_pixel_format float_depth = {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT,
                                                 GL_FLOAT, 4};
    if (!plan->buffer || plan->storage >= OIT_AS_HOST_COLOR)
        return true;
    return oit_make_image(gl, oit_image_for(gl, plan), plan,
                          plan->storage == OIT_FLOAT_DEPTH
                              ? float_depth
                              : oit_color_format(gl, (oit_storage)plan->storage, plan->channels));
}

OIT_INTERNAL oit_obstacle oit_prepare_pass(oit_gl *gl, const oit_pass_plan *pass)
{
    /* A copy's format is found by copying. */
    if (pass->step->flags & OIT_STEP_COPY)
        return image_at(gl, pass, OIT_FIRST_TARGET)->texture ? OIT_NO_OBSTACLE
                                                             : oit_copy_from_host(gl, pass);
    for (int place = 0; place < OIT_FIRST_READ; place++)
        if (!make_image(gl, &pass->images[place]))
            return pass->images[place].samples ? OIT_NO_TWIN : OIT_NO_MEMORY;
    return !pass->attaches_host_depth || can_attach(gl, pass) ? OIT_NO_OBSTACLE : OIT_CANNOT_ATTACH;
}

/* Leaves the clear values as they were. */
static void clear(const oit_gl *gl, unsigned kind, int attachment, float value)
{
    float held[4] = {value, value, value, value};
    if (!gl->device.es2) {
        gl->ClearBufferfv(kind, attachment, held);
    } else if (kind == GL_DEPTH) {
        gl->GetFloatv(GL_DEPTH_CLEAR_VALUE, held);
        gl->ClearDepthf(value);
        gl->Clear(GL_DEPTH_BUFFER_BIT);
        gl->ClearDepthf(held[0]);
    } else {
        gl->GetFloatv(GL_COLOR_CLEAR_VALUE, held);
        gl->ClearColor(value, value, value, value);
        gl->Clear(GL_COLOR_BUFFER_BIT);
        gl->ClearColor(held[0], held[1], held[2], held[3]);
    }
}

OIT_INTERNAL void oit_bind_host(const oit_gl *gl)
{
    gl->BindFramebuffer(GL_FRAMEBUFFER, gl->host.framebuffer);
}

OIT_INTERNAL void oit_clear_host(const oit_gl *gl, const oit_box *box, unsigned kind, float value)
{
    oit_bind_host(gl);
    oit_set_boxes(gl, box, box);
    gl->ColorMask(1, 1, 1, 1);
    gl->DepthMask(1);
    clear(gl, kind, 0, value);
}

/* With no colour attachments, it is the depth that is cleared. */
static void clear_targets(const oit_gl *gl, int colors, float value)
{
    static const unsigned depth_point = GL_DEPTH_ATTACHMENT;
    int count = colors ? colors : 1;
    /* The last use is done with. Without this, a tiled GPU would load it around the scissor. */
    if (gl->InvalidateFramebuffer && gl->bound_framebuffer != gl->host.framebuffer)
        gl->InvalidateFramebuffer(GL_FRAMEBUFFER, count, colors ? color_points : &depth_point);
    for (int i = 0; i < count; i++)
        clear(gl, colors ? GL_COLOR : GL_DEPTH, i, value);
}

static void set_tests(oit_gl *gl, const oit_pass_plan *pass)
{
    static const unsigned short functions[] = {[OIT_TEST_NOTHING] = GL_ALWAYS,
                                               [OIT_TEST_ALWAYS] = GL_ALWAYS,
                                               [OIT_TEST_LESS] = GL_LESS,
                                               [OIT_TEST_LESS_OR_EQUAL] = GL_LEQUAL,
                                               [OIT_TEST_GREATER_OR_EQUAL] = GL_GEQUAL};
    oit_enable(gl, GL_DEPTH_TEST, pass->depth_test);
    gl->DepthFunc(functions[pass->depth_test]);
    gl->DepthMask(pass->writes_depth);
    oit_mask_color(gl, pass->step->flags & OIT_STEP_NO_COLOR ? 0 : ~(unsigned)pass->masked);
    gl->Disable(GL_CULL_FACE);
    gl->Disable(GL_SAMPLE_ALPHA_TO_COVERAGE);
    oit_set_offset(gl, pass->nudge);
    oit_enable(gl, GL_STENCIL_TEST, pass->stencil);
    if (pass->stencil)
        oit_mask_stencil(gl, pass->stencil == OIT_STENCIL_AS_HOST);
}

static void bind_reads(oit_gl *gl, const oit_pass_plan *pass)
{
    for (int i = 0; i < pass->read_count; i++) {
        const oit_image *image = image_at(gl, pass, OIT_FIRST_READ + i);
        bool array = image->buffer && image->buffer->layers;
        oit_bind_texture(gl, gl->device.last_unit - i, array ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D,
                         image->texture ? image->texture : gl->idle_texture, true);
    }
}

OIT_INTERNAL void oit_resume_pass(const oit_gl *gl, const oit_pass_plan *pass)
{
    gl->BindFramebuffer(GL_FRAMEBUFFER, gl->bound_framebuffer);
    oit_set_boxes(gl, &pass->viewport, &pass->scissor);
}

OIT_INTERNAL void oit_start_pass(oit_gl *gl, const oit_pass_plan *pass)
{
    const oit_step *step = pass->step;
    if (step->flags & OIT_STEP_COPY) {
        oit_copy_from_host(gl, pass);
        return;
    }
    if (step->flags & OIT_STEP_AVERAGE) {
        oit_average_samples(gl, image_at(gl, pass, OIT_FIRST_READ),
                            image_at(gl, pass, OIT_FIRST_TARGET), &pass->scissor);
        return;
    }
    gl->bound_framebuffer = gl->host.framebuffer;
    int colors = pass->images[OIT_FIRST_TARGET].buffer ? bind_targets(gl, pass) : 1;
    oit_resume_pass(gl, pass);
    set_tests(gl, pass);
    oit_set_blend(gl, pass->blending ? &pass->blending->blend : NULL);
    if (step->flags & OIT_STEP_CLEAR)
        clear_targets(gl, colors, step->clear_value);
    bind_reads(gl, pass);
    /* All is bound by now, so the new names hold from the next pass on. */
    const oit_image_plan *swapped = &pass->images[OIT_FIRST_SWAPPED];
    if (swapped->buffer) {
        oit_image *first = oit_image_for(gl, &swapped[0]);
        oit_image_for(gl, &swapped[1])->buffer = swapped[0].buffer;
        first->buffer = swapped[1].buffer;
    }
}
