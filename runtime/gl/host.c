/* Finds what the host's framebuffer is made of. */
#include "gl/gl.h"

OIT_INTERNAL int oit_attachment_value(const oit_gl *gl, unsigned point, unsigned name)
{
    int value = 0;
    gl->GetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, point, name, &value);
    return value;
}

OIT_INTERNAL oit_attachment oit_attachment_at(const oit_gl *gl, unsigned point)
{
    oit_attachment attachment = {
        oit_attachment_value(gl, point, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE), 0};
    if (attachment.type == GL_TEXTURE || attachment.type == GL_RENDERBUFFER)
        attachment.name = oit_attachment_value(gl, point, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME);
    return attachment;
}

/* GLES gives the sizes of any framebuffer, even one whose attachments are kept secret. */
static void read_sizes(const oit_gl *gl, oit_signature *signature)
{
    signature->red_bits = oit_integer(gl, GL_RED_BITS);
    signature->alpha_bits = oit_integer(gl, GL_ALPHA_BITS);
    signature->depth_bits = oit_integer(gl, GL_DEPTH_BITS);
    signature->stencil_bits = oit_integer(gl, GL_STENCIL_BITS);
    signature->color_type = signature->red_bits < 11 ? GL_UNSIGNED_NORMALIZED : GL_FLOAT;
}

static unsigned color_point(const oit_gl *gl)
{
    if (gl->host.framebuffer)
        return gl->host.draw_buffer ? gl->host.draw_buffer : (unsigned)GL_COLOR_ATTACHMENT0;
    if (!gl->device.desktop)
        return GL_BACK;
    return oit_attachment_at(gl, GL_BACK_LEFT).type ? GL_BACK_LEFT : GL_FRONT_LEFT;
}

/* Whether a draw chooses among the layers of this texture, or goes to several of them. */
static bool is_layered(const oit_gl *gl, unsigned point)
{
    const oit_device *device = &gl->device;
    return (device->version >= 32 &&
            oit_attachment_value(gl, point, GL_FRAMEBUFFER_ATTACHMENT_LAYERED)) ||
           (device->multiview &&
            oit_attachment_value(gl, point, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_NUM_VIEWS_OVR));
}

static void inspect_color(const oit_gl *gl, oit_signature *signature, unsigned point, int type)
{
    if (gl->device.implicit_samples && type == GL_TEXTURE)
        signature->implicit_samples =
            oit_attachment_value(gl, point, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_SAMPLES_EXT);
    if (gl->device.es2)
        return;
    signature->layered = type == GL_TEXTURE && is_layered(gl, point);
    signature->red_bits = oit_attachment_value(gl, point, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE);
    signature->alpha_bits = oit_attachment_value(gl, point, GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE);
    signature->color_type =
        oit_attachment_value(gl, point, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE);
    if (!gl->device.desktop || gl->IsEnabled(GL_FRAMEBUFFER_SRGB))
        signature->color_encoding =
            oit_attachment_value(gl, point, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING);
}

static void inspect_depth(oit_gl *gl, oit_signature *signature)
{
    oit_host *host = &gl->host;
    unsigned depth = host->framebuffer ? GL_DEPTH_ATTACHMENT : GL_DEPTH;
    unsigned stencil = host->framebuffer ? GL_STENCIL_ATTACHMENT : GL_STENCIL;
    host->depth = oit_attachment_at(gl, depth);
    host->stencil = oit_attachment_at(gl, stencil);
    if (gl->device.es2) {
        if (gl->device.webgl && signature->depth_bits && !host->depth.type) {
            host->depth_point = GL_DEPTH_STENCIL_ATTACHMENT;
            host->depth = oit_attachment_at(gl, host->depth_point);
        }
        return;
    }
    if (host->stencil.type)
        signature->stencil_bits =
            oit_attachment_value(gl, stencil, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE);
    if (host->depth.type) {
        signature->depth_bits =
            oit_attachment_value(gl, depth, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE);
        signature->depth_type =
            oit_attachment_value(gl, depth, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE);
    }
    if (host->depth.type == GL_TEXTURE)
        signature->depth_part =
            oit_attachment_value(gl, depth, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL) |
            oit_attachment_value(gl, depth, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE) |
            oit_attachment_value(gl, depth, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LAYER);
}

/* Some framebuffers refuse every query: WebXR's, and the object that Emscripten may pass off as the
 * default one. Returns false for those, and asks them only once, since each query is an error. */
static bool inspect_attachments(oit_gl *gl, oit_signature *signature)
{
    unsigned framebuffer = gl->host.framebuffer;
    if (framebuffer ? framebuffer == gl->mute_framebuffer : gl->window_is_mute || gl->device.es2)
        return false;
    unsigned point = color_point(gl);
    int type = oit_attachment_at(gl, point).type;
    if (!type && signature->red_bits && oit_take_errors(gl)) {
        gl->window_is_mute |= !framebuffer;
        gl->mute_framebuffer = framebuffer ? framebuffer : gl->mute_framebuffer;
        return false;
    }
    if (type)
        inspect_color(gl, signature, point, type);
    inspect_depth(gl, signature);
    return true;
}

OIT_INTERNAL bool oit_is_complete(const oit_gl *gl)
{
    return gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

OIT_INTERNAL int oit_bound_samples(const oit_gl *gl)
{
    int samples = gl->device.es2 ? 0 : oit_integer(gl, GL_SAMPLES);
    return samples > 1 ? samples : 0;
}

OIT_INTERNAL oit_host_target oit_inspect_host(oit_gl *gl, int width, int height, bool sized)
{
    oit_host *host = &gl->host;
    oit_signature signature = {.width = width, .height = height, .samples = oit_bound_samples(gl)};
    host->depth_point = GL_DEPTH_ATTACHMENT;
    if (!gl->device.desktop)
        read_sizes(gl, &signature);
    /* WebXR's samples are of the implicit kind wherever the device has that. */
    if (!inspect_attachments(gl, &signature) && host->framebuffer && gl->device.implicit_samples)
        signature.implicit_samples = signature.samples;
    signature.depth_object = host->depth.type;
    host->surface = oit_surface_for(gl, &signature, sized);
    bool failed = host->surface->attach_failed >> (host->depth.name & 63) & 1;
    return (oit_host_target){.depth_bits = signature.depth_bits,
                             .samples = signature.samples,
                             .float_depth = signature.depth_type == GL_FLOAT,
                             .clamps_color = signature.color_type == GL_UNSIGNED_NORMALIZED,
                             .has_alpha = signature.alpha_bits != 0,
                             .full_floats = signature.red_bits == 32,
                             .attachable = host->depth.name && !signature.depth_part && !failed &&
                                           !signature.implicit_samples,
                             .depth_is_texture = host->depth.type == GL_TEXTURE,
                             .layered = signature.layered != 0,
                             .loses_depth = signature.implicit_samples > 0};
}
