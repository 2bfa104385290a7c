// The app only ever pushes a route. Where that means going back, the browser's history goes back too, so that
// its own Back button does not revisit the screen just left, nor a dialog, whose address ends in ?open.
"use strict";

{
  const [push, replace] = [history.pushState.bind(history), history.replaceState.bind(history)];
  const routeOf = (url) => new URL(url ?? location.href, document.baseURI).hash.slice(1) || "/";
  const isAbove = (parent, route) => parent === "/" || route.startsWith(`${parent.split("?")[0]}/`);
  // The routes up to this one. Each entry keeps its own copy, which outlasts a reload.
  let routes = history.state?.routes ?? [routeOf()];
  let held = null; // Changes asked for while the browser is on its way back.

  const write = (how, before, state, title, url) => {
    routes = [...before, routeOf(url)];
    how({ ...state, routes }, title, url);
    dispatchEvent(new Event("goat-route"));
  };

  history.replaceState = (...given) => {
    if (held) held.push(() => history.replaceState(...given));
    else write(replace, routes.slice(0, -1), ...given);
  };

  history.pushState = (...given) => {
    if (held) return void held.push(() => history.pushState(...given));
    const route = routeOf(given[2]);
    const steps = [...routes].reverse().indexOf(route);
    if (steps > 0 && steps < history.length) {
      held = [() => history.replaceState(...given)];
      history.go(-steps);
    } else if (steps === 0 || routeOf().endsWith("?open") || isAbove(route, routeOf())) {
      history.replaceState(...given);
    } else {
      write(push, routes, ...given);
    }
  };

  addEventListener("popstate", (event) => {
    routes = history.state?.routes ?? [...routes, routeOf()];
    const changes = held ?? [];
    if (held) event.stopImmediatePropagation(); // The app is there already, and may have moved on.
    held = null;
    for (const change of changes) change();
    dispatchEvent(new Event("goat-route"));
  });
}
