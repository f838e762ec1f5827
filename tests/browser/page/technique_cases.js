// Each export is one test of the three.js module's techniques and tiers, and throws if it fails.
import * as THREE from "three";
import { addMisordered, check, checkColor, checkSame, floatTarget, openStage, pixel, RED, RED_OVER_BLUE, tinted } from "./stage.js";

/** Needs the tables that hold `veil`, which draws the layers' cover in black. */
export function runsATechniqueThatIsOnlyARow() {
    const stage = openStage({ technique: "veil" });
    stage.scene.background = new THREE.Color(1, 0.8, 0.4);
    addMisordered(stage);
    checkColor(pixel(stage.draw()), [0.25, 0.2, 0.1]);
    check(stage.oit.status.technique === "veil" && !stage.reports.length, stage.reports.join());
    stage.close();
}

export function peelsAsManyLayersAsItIsTold() {
    const stage = openStage({ adopt: false });
    const oit = stage.adopt({ technique: "exact", layers: 20 });
    const target = floatTarget();
    let expected = [0, 0, 0];
    for (let index = 20; index > 0; index--) {
        const color = [index % 2, index % 3 / 2, index % 5 / 4];
        // In clusters, and in no order.
        stage.sheet(2 + Math.floor(index / 7) + index / 1000, tinted([...color, 0.2])).renderOrder = index * 7 % 20;
        expected = expected.map((value, channel) => 0.8 * value + 0.2 * color[channel]);
    }
    checkSame(pixel(stage.draw(target)), expected, "twenty layers", 0.05);
    const { calls } = stage.renderer.info.render;
    oit.layers = 2;
    checkSame(pixel(stage.draw(target)), expected, "what was not peeled", 8);
    check(stage.renderer.info.render.calls < calls / 3, "as many draws were made for two layers");
    stage.close();
}

export function keepsSolidEdgesAndPointSizesAtHalfResolution() {
    const stage = openStage({ width: 97, height: 55, technique: "weighted-half" });
    for (const x of [-0.4, 0.013, 0.3])
        stage.sheet(1, tinted([0, 1, 0, 1], { transparent: false })).translateX(x).rotateZ(0.2).scale.x = 0.02;
    stage.sheet(2, tinted(RED));
    const picture = stage.draw();
    check(stage.oit.status.technique === "weighted-half", stage.oit.status.technique);
    stage.oit.technique = "sorted";
    checkSame(picture, stage.draw(), "bars before glass");

    const dot = new THREE.BufferGeometry().setFromPoints([new THREE.Vector3(0, 0, -2)]);
    stage.scene.clear().add(new THREE.Points(dot, new THREE.PointsMaterial({ size: 20, sizeAttenuation: false, opacity: 0.5, transparent: true })));
    stage.oit.technique = "weighted-half";
    const area = 2 * stage.draw().reduce((sum, value, index) => index % 4 ? sum : sum + value, 0);
    check(Math.abs(area - 400) < 40, `a point of 400 pixels covers ${area}`);
    stage.close();
}

/** The table has half the viewport's size, from half its corner, and both are odd here. */
export function ordersAtHalfResolutionAndShadesAtFull({ antialias }) {
    const stage = openStage({ technique: "sliced-half", antialias });
    const stripes = new THREE.DataTexture(Uint8Array.from({ length: 256 }, (_, index) => index % 4 === 3 || index & 4 ? 255 : 0), 64, 1);
    const [, back] = addMisordered(stage, tinted(RED, { map: Object.assign(stripes, { needsUpdate: true }) }));
    // Beside a solid edge on an antialiased canvas, a layer may take the colour of its next stripe.
    if (!antialias)
        stage.sheet(1, tinted([0, 1, 0, 1], { transparent: false })).rotateZ(0.2).scale.x = 0.02;
    stage.sheet(2.5, tinted([0, 0.5, 0, 1], { blending: THREE.AdditiveBlending }));
    stage.renderer.setViewport(7, 5, 61, 41);
    const picture = stage.draw();
    check(stage.oit.status.technique === "sliced-half" && !stage.reports.length, stage.reports.join());
    stage.oit.technique = "sorted";
    back.renderOrder = 0;
    checkSame(picture, stage.draw(), "stripes before glass", 3.01);
    stage.close();
}

export function followsFrameTimesDownAndUp() {
    const stage = openStage({ adopt: false });
    const oit = stage.adopt({ slowMs: { weighted: 32 } });
    const sheets = addMisordered(stage);
    const run = (frames, frameMs) => {
        for (let frame = 0; frame < frames; frame++) {
            stage.renderer.render(stage.scene, stage.camera);
            oit.followFrameTime(frameMs);
        }
        return oit.status.tier;
    };
    const checkTier = (tier, wanted, when) => check(tier === wanted, `the tier is ${tier} ${when}`);
    checkTier(run(20, undefined), "sliced", "with no times");
    checkTier(run(10, 500) && run(10, 20), "sliced", "after a hitch");
    sheets.forEach((sheet) => sheet.visible = false);
    checkTier(run(20, 500), "sliced", "after slow frames with no layers");
    sheets.forEach((sheet) => sheet.visible = true);
    checkTier(run(40, 27), "sliced-half", "at 27 ms");
    checkTier(run(40, 31), "weighted", "at 31 ms");
    checkTier(run(40, 33), "weighted-half", "at 33 ms");
    checkTier(run(20, 60), "sorted", "at 60 ms");
    check(oit.status.technique === "sorted", "frames do not follow the tier");
    checkTier(run(130, 5), "weighted-half", "after fast frames");
    checkTier(run(20, 60) && run(130, 5), "sorted", "soon after a step up that did not hold");
    oit.technique = "exact";
    checkTier(run(16, 500), "exact", "though that is no tier");
    checkColor(pixel(stage.draw()), RED_OVER_BLUE);
    stage.close();
}

export function refusesBadOptions() {
    const stage = openStage({ adopt: false });
    for (const options of [{ technique: "best" }, { layers: 0 }, { layers: 2.5 }, { slowMs: { slice: 9 } }]) {
        let error;
        try {
            stage.adopt(options);
        } catch (thrown) {
            error = thrown;
        }
        check(error instanceof RangeError, `${JSON.stringify(options)} gave ${error}`);
    }
    stage.close();
}
