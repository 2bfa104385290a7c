
// Follows Flet's no_sleep.js, which forgets a wake lock once the browser has taken it back. This asks again when
// the page returns, and on a tap, which Safari may insist on.
{
  const toggle = Wakelock.toggle;
  let isWanted = false;
  let queue = Promise.resolve();

  // Flet's script breaks if asked twice at once.
  const enqueue = (work) => {
    const done = queue.then(work);
    queue = done.catch(() => {});
    return done;
  };

  Wakelock.toggle = (on) => {
    isWanted = on;
    return enqueue(() => toggle(on));
  };

  const regain = () => enqueue(async () => {
    if (isWanted && !document.hidden && !(await Wakelock.enabled())) await toggle(true);
  });
  for (const event of ["visibilitychange", "pointerup"]) document.addEventListener(event, regain, true);
}
