// Opens HRM Portal's external-mail screen over the page that loads this script:
//
//   const { sent } = await HrmMail.open({ toPerson: 'a@example.com', templateType: 'interview' });
//
// The page's origin must be listed in the portal's HRM_EMBED_ORIGINS.
(() => {
  const screen = new URL('email/external/view', document.currentScript.src);
  const NAMES = 'type toPerson subject interviewerId templateType staffId internId id'.split(' ');
  const ANSWER_WITHIN_MS = 8000;
  const WATCH_MS = 400;

  function addressOf(params) {
    const address = new URL('?embed=1&script=1', screen);
    for (const name of NAMES) {
      const value = [params[name] ?? []].flat().join(';');
      if (value) address.searchParams.set(name, value);
    }
    return address.href;
  }

  // Styled through properties, which a host's content security policy allows.
  function showFrame(address) {
    const dialog = document.createElement('dialog');
    const frame = document.createElement('iframe');
    frame.title = 'HRM Portal';
    frame.src = address;
    frame.style.cssText = 'display:block;width:100%;height:100%;border:0';
    dialog.setAttribute('aria-label', frame.title);
    dialog.style.cssText =
      'width:900px;height:820px;max-width:100vw;max-height:96vh;margin:auto;padding:0;border:0;' +
      'border-radius:10px;overflow:hidden;box-shadow:0 0 0 100vmax rgb(0 0 0/.35)';
    dialog.append(frame);
    document.body.append(dialog);
    dialog.showModal();
    return { dialog, frame };
  }

  let current;

  function open(params) {
    const address = addressOf(params ?? {});
    return new Promise((resolve, reject) => {
      const { dialog, frame } = showFrame(address);
      let screenWindow = frame.contentWindow;
      let isReady = false;
      let sent = false;
      let deadline;
      let watch;

      function finish(error) {
        clearTimeout(deadline);
        clearInterval(watch);
        window.removeEventListener('message', hear);
        dialog.remove();
        if (error) reject(error);
        else resolve({ sent });
      }

      // If the browser blocks this window, the frame stays and offers a button that opens one.
      function moveToWindow() {
        const opened = window.open(address, '_blank', 'popup,width=920,height=820');
        if (!opened) return;
        screenWindow = opened;
        dialog.remove();
        watch = setInterval(() => opened.closed && finish(), WATCH_MS);
      }

      function hear({ source, origin, data }) {
        if (source !== screenWindow || origin !== screen.origin || data?.source !== 'hrm-mail') {
          return;
        }
        isReady = true;
        if (data.type === 'clickOk') sent = true;
        if (data.type === 'closeDialog') finish();
        if (data.type === 'needsWindow') moveToWindow();
      }

      window.addEventListener('message', hear);
      // Once the screen is up it closes itself, after asking about unsaved work.
      dialog.addEventListener('cancel', (event) => isReady && event.preventDefault());
      dialog.addEventListener('close', () => finish());
      frame.addEventListener('load', () => {
        const silence = `HRM Portal did not answer. Is ${location.origin} in its HRM_EMBED_ORIGINS?`;
        deadline = setTimeout(() => isReady || finish(new Error(silence)), ANSWER_WITHIN_MS);
      });
    });
  }

  window.HrmMail = {
    /** One at a time: a call while the screen is open gets the same promise. */
    open: (params) => (current ??= open(params).finally(() => (current = undefined))),
  };
})();
