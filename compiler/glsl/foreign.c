/* This runs only after an error, so no file that compiles is ever taken for another tool's. */
#include "glsl/foreign.h"

#include "base/lexer.h"

/* Tokens in a row, each one of some words. A "" stands for any word. */
typedef const char *Sign[3];

typedef struct Foreign {
    const char *what, *advice;
    bool can_have_version; /* a #version line does not rule it out */
    Sign signs[6];
} Foreign;

#define NAME_IN_A_MATERIAL "and name the GLSL files in a .mat file"

/* Those that wrap another language come before it. */
static const Foreign foreigners[] = {
    {"written for sokol-shdc",
     "run 'sokol-shdc --slang glsl410 --format bare' on it, " NAME_IN_A_MATERIAL
     "; or put each @vs and @fs section in a vertex { } and a fragment { } block",
     true,
     {{"@", "vs fs program block module ctype include_block", ""}}},
    {"a Filament material",
     "it needs Filament's lighting, which oitc lacks; write a fragment shader with a main(), or "
     "have the runtime adopt the programs that Filament links",
     false,
     {{"(", "inout", "MaterialInputs MaterialVertexInputs PostProcessInputs"},
      {"prepareMaterial", "("},
      {"shadingModel", ":"}}},
    {"a Godot shader",
     "it needs Godot's renderer; write it as GLSL, with a main() and an 'out vec4'",
     false,
     {{"shader_type", "spatial canvas_item particles sky fog"}}},
    {"a Unity shader",
     "it needs Unity's renderer; write it as GLSL, with a main() and an 'out vec4'",
     false,
     {{"SubShader", "{"}, {"CGPROGRAM HLSLPROGRAM"}}},
    {"WGSL",
     "convert it with 'naga --entry-point NAME FILE.wgsl FILE.frag', " NAME_IN_A_MATERIAL,
     false,
     {{"@", "vertex fragment group location builtin binding"},
      {"fn", "", "("},
      {"var", "<", "uniform storage private"}}},
    {"Metal",
     "write it as GLSL, with a main() and an 'out vec4'",
     false,
     {{"metal_stdlib"}, {"[", "[", "stage_in"}}},
    {"HLSL",
     "convert it with 'dxc -spirv' or 'glslangValidator -V -D', then "
     "spirv-cross, " NAME_IN_A_MATERIAL,
     false,
     {{":",
       "SV_Target SV_TARGET sv_target SV_Target0 SV_TARGET0 SV_Position SV_POSITION SV_VertexID"},
      {")", ":", "COLOR COLOR0 POSITION POSITION0"},
      {"float2 float3 float4 half2 half3 half4", "", ":"},
      {":", "register", "("},
      {"cbuffer SamplerState", "", "{ : ;"}}},
};

static bool matches(const Sign sign, const Token *tokens, int count)
{
    for (int i = 0; i < COUNT_OF(*foreigners->signs) && sign[i]; i++)
        if (i == count ||
            !(*sign[i] ? token_is_one_of(&tokens[i], sign[i]) : tokens[i].kind == TOKEN_WORD))
            return false;
    return sign[0] != NULL;
}

/* The first token of a sign, or NULL. */
static const Token *find_sign(const Foreign *foreign, Tokens tokens)
{
    for (int i = 0; i < tokens.count; i++)
        for (int j = 0; j < COUNT_OF(foreign->signs); j++)
            if (matches(foreign->signs[j], tokens.items + i, tokens.count - i))
                return &tokens.items[i];
    return NULL;
}

static void replace_errors(Session *session, const Foreign *foreign, Place place)
{
    int kept = 0;
    for (int i = 0; i < session->diagnostics.count; i++)
        if (!string_equals(session->diagnostics.items[i].path, place.path))
            session->diagnostics.items[kept++] = session->diagnostics.items[i];
    session->diagnostics.count = kept;
    report_error(session, place, "this is %s, and oitc reads GLSL: %s", foreign->what,
                 foreign->advice);
}

static void examine(Session *session, const Source *source)
{
    Arena *arena = &session->scratch;
    Lexer lexer = lexer_start(arena, source->text, source->size, (Place){source->path, 1, 1});
    Tokens tokens = {0};
    bool has_version = false;
    for (Token token = lexer_next(&lexer);
         token.kind != TOKEN_END && token.kind != TOKEN_OPEN_COMMENT; token = lexer_next(&lexer)) {
        has_version |= tokens.count && token_is(&tokens.items[tokens.count - 1], "#") &&
                       token_is(&token, "version");
        ARRAY_PUSH(arena, tokens, token);
    }
    for (const Foreign *foreign = foreigners; foreign < foreigners + COUNT_OF(foreigners);
         foreign++) {
        const Token *sign =
            !has_version || foreign->can_have_version ? find_sign(foreign, tokens) : NULL;
        if (sign) {
            replace_errors(session, foreign, sign->place);
            return;
        }
    }
}

void explain_foreign_language(Session *session)
{
    Table examined = {.arena = &session->scratch};
    Strings paths = {0};
    for (int i = 0; i < session->diagnostics.count; i++) {
        const oitc_diagnostic *diagnostic = &session->diagnostics.items[i];
        if (diagnostic->severity == OITC_ERROR && !table_get(&examined, diagnostic->path))
            ARRAY_PUSH(&session->scratch, paths, diagnostic->path);
        if (diagnostic->severity == OITC_ERROR)
            table_set(&examined, diagnostic->path, diagnostic);
    }
    for (int i = 0; i < paths.count; i++) {
        const Source *source = table_get(&session->sources, paths.items[i]);
        if (source)
            examine(session, source);
    }
}
