// Lets Flutter's WebAssembly build go on drawing once the browser has taken back its WebGL context.
// Its own handler can only throw (flutter/flutter#190192), so the renderer, skwasm, is given a new canvas from here.
"use strict";

{
  const NO_CALLBACK = 0; // Flutter numbers its own requests from 1, and must not hear the answers to ours.
  const TRIES = 10;

  const replaceCanvas = async (lost, surface) => {
    for (let tries = 0; !goat.hasWebGl(); tries += 1) {
      if (tries >= TRIES && !document.hidden) return goat.reload(); // The JavaScript build can do without.
      await new Promise((resolve) => setTimeout(resolve, 500));
    }
    const skwasm = window._flutter_skwasmInstance.wasmExports;
    const { width, height } = lost;
    skwasm.surface_receiveCanvasOnWorker(surface, new OffscreenCanvas(1, 1), NO_CALLBACK);
    skwasm.surface_resizeOnWorker(surface, width, height, NO_CALLBACK);
    goat.repaint();
  };

  // Changes the functions that skwasm imports.
  const patch = (imports) => {
    const getContext = imports.skwasm_getGlContextForCanvas;
    imports.skwasm_getGlContextForCanvas = (canvas, antialias, surface) => {
      canvas.addEventListener("webglcontextlost", (event) => {
        event.stopImmediatePropagation();
        replaceCanvas(canvas, surface).catch(goat.fail);
      }, { capture: true });
      return getContext(canvas, antialias, surface);
    };
    for (const name of ["skwasm_reportInitialized", "skwasm_reportResizeComplete"]) {
      const report = imports[name];
      imports[name] = (...given) => {
        if (given.at(-1) !== NO_CALLBACK) report(...given);
      };
    }
  };

  const instantiate = window.WebAssembly?.instantiate;
  if (instantiate) {
    WebAssembly.instantiate = (module, imports, ...rest) => {
      if (imports?.env?.skwasm_getGlContextForCanvas) patch(imports.env);
      return instantiate(module, imports, ...rest);
    };
  }
}
