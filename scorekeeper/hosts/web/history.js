// The app only ever pushes a route. Where that means going back, the browser's history goes back too, so that
// its own Back button does not revisit the screen just left, nor a dialog, whose address ends in ?open.
"use strict";

{
  const push = history.pushState.bind(history);
  const replace = history.replaceState.bind(history);
  const routeOf = (url) => new URL(url ?? location.href, document.baseURI).hash.slice(1) || "/";
  const isAbove = (parent, route) => parent === "/" || route.startsWith(`${parent.split("?")[0]}/`);
  // The routes up to this one. Each entry keeps its own copy, which outlasts a reload.
  let routes = history.state?.routes ?? [routeOf()];
  let postponed = null; // Changes asked for while the browser is on its way back.
  let isLeaving = false;

  const write = (method, earlierRoutes, state, title, url) => {
    routes = [...earlierRoutes, routeOf(url)];
    method({ ...state, routes }, title, url);
    dispatchEvent(new Event("goat-route"));
  };

  history.replaceState = (...given) => {
    if (postponed) postponed.push(() => history.replaceState(...given));
    else write(replace, routes.slice(0, -1), ...given);
  };

  history.pushState = (...given) => {
    if (postponed) {
      postponed.push(() => history.pushState(...given));
      return;
    }
    const route = routeOf(given[2]);
    const stepsBack = [...routes].reverse().indexOf(route);
    if (stepsBack > 0 && stepsBack < history.length && !isLeaving) {
      postponed = [() => history.replaceState(...given)];
      history.go(-stepsBack);
    } else if (isLeaving || stepsBack === 0 || routeOf().endsWith("?open") || isAbove(route, routeOf())) {
      history.replaceState(...given);
    } else {
      write(push, routes, ...given);
    }
  };

  // Going back would cancel the next page. So it loads after any step back that has begun, and none begins later.
  const leave = (load) => {
    isLeaving = true;
    dispatchEvent(new Event("goat-leaving"));
    if (postponed) postponed.push(load);
    else load();
  };

  goat.reload = () => leave(() => location.reload());

  const open = window.open.bind(window);
  window.open = (address, target, ...rest) => {
    if (target !== "_self") return open(address, target, ...rest);
    leave(() => open(address, target, ...rest));
    return null;
  };

  addEventListener("popstate", (event) => {
    routes = history.state?.routes ?? [...routes, routeOf()];
    const changes = postponed ?? [];
    if (postponed) event.stopImmediatePropagation(); // The app is there already, and may have moved on.
    postponed = null;
    for (const change of changes) change();
    dispatchEvent(new Event("goat-route"));
  });
}
