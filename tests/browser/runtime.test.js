// The C runtime under Emscripten: the render tests, on WebGL. CI runs a sample; OITC_WHOLE=1 runs
// all, and an argument picks SUITE/NAME/ROW by a pattern.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openBrowser, whole } from "./browser.js";

const SUITES = ["webgl", "accuracy", "blending", "devices", "distance", "hosts", "manners", "materials", "order", "samples", "separator", "tint", "adopt"];
const SAMPLE = [
    "^webgl/",
    "seeded_scenes_match_the_oracle/sliced",
    "hundreds_of_layers_leave_no_dark_spot/[234]",
    "a_bright_layer_keeps_its_value/[23]",
    "bad_numbers_count_as_zero_or_are_clamped/2",
    "every_rung_and_tier_draws_right/no float (blending|targets)$",
    "every_host_gets_every_technique/[178]$",
    "a_multisampled_edge_stays_smooth_behind_glass/2",
    "thin_solids_stay_crisp_at_half_resolution",
    "^order/.*/0$",
    "^samples/(wires|thin_strands|a_decal|solid_edges|a_cutout).*/[01]$",
    "refraction_shows_a_pane_behind_and_never_one_in_front/3",
    "a_depth_range_changes_no_picture/in the middle",
    "the_gap_to_a_wall_is_right.*/a window",
    "a_red_filter_behind_a_white_pane_leaves_it_white/.*window",
    "split_screens_keep_to_their_scissors_and_state_is_put_back/2",
    "a_lost_context_and_resizes_give_the_first_picture_again",
    "every_dialect_gets_every_technique/[48]$",
    "the_engines_program_gives_locations_bindings_and_values",
];
/** By pattern: why a test that Mesa passes cannot hold in a browser. */
const UNFIT = {
    "a_query_of_the_hosts_is_left_alone": "Emscripten's glGetQueryiv gives 0 for any query",
    "a_depth_range_changes_no_picture/backwards": "WebGL refuses such a range",
    "a_frame_pays_for_the_faces_that_earlier_ones_found": "WebGL answers no query within one task",
    "every_rung_and_tier_draws_right/.*never clear": "WebGL zeroes an invalidated target, so a clear that does nothing is harmless",
    "every_rung_and_tier_draws_right/GLES 2|gles2_gets_weighted|gles_2_orders|where_depth_cannot_be_read.*/1": "WebGL1 has no RGBA8 renderbuffers; the webgl suite covers it",
    "seeded_scenes_match_the_oracle/exact to all layers": "SwiftShader snaps vertices too coarsely for this bound",
};
const wanted = new RegExp(process.argv[2] ?? (whole ? "" : SAMPLE.join("|")));
const browser = await openBrowser();
const cases = [];
for (const suite of SUITES)
    cases.push(...await browser.call("/tests/browser/page/wasm.js", "listTests", suite));
after(() => browser.close());

for (const each of cases) {
    const title = `${each.suite}/${each.name}/${each.row}`;
    if (!wanted.test(title))
        continue;
    const skip = Object.entries(UNFIT).find(([pattern]) => title.match(pattern))?.[1];
    test(title, { skip }, async (context) => {
        const { skipped, failure } = await browser.call("/tests/browser/page/wasm.js", "runTest", each);
        const complaints = browser.takeComplaints();
        if (skipped)
            context.skip(skipped);
        assert.ok(!failure, [failure, ...complaints.slice(0, 4)].join("\n"));
    });
}
