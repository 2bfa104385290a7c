
// Follows Flet's no_sleep.js, which forgets a wake lock once the browser has taken it back. This asks again when
// the page returns, and on a tap, which Safari may insist on.
{
  const toggle = Wakelock.toggle;
  let wanted = false;
  let queue = Promise.resolve();
  const inTurn = (work) => { // Flet's script breaks if asked twice at once.
    const done = queue.then(work);
    queue = done.catch(() => {});
    return done;
  };
  Wakelock.toggle = (on) => ((wanted = on), inTurn(() => toggle(on)));
  const regain = () => inTurn(async () => wanted && !document.hidden && !(await Wakelock.enabled()) && toggle(true));
  for (const moment of ["visibilitychange", "pointerup"]) document.addEventListener(moment, regain, true);
}
