/* A stand-in for `parlour --hosted`: the test program, started again by the bridge.
 *
 * It answers each frame with a problem that describes it, so the fake host sees what arrived.
 * Actions steer it: "settings" makes it idle, and "puzzle" makes it say one of everything.
 * With a peer, "accept" listens there, "decline" stops, "practice" speaks and "resume" probes.
 * $FAKE_CHILD may be "newer", "garbled" or "mute" for another program.
 */
#pragma once

int fake_child_run(void);
