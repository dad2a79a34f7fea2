import{B as C,C as M,D as s,K as T,L as p,Q as c,U as L,W as R,X as f,a as y,aa as A,f as a,g as n,ga as O,h as w,i as d,ia as S,j as E,k as x,na as I}from"./shared.js";function N({reason:e,carOff:t}){let o=t?"off":e,i=t||e==="resting"?`lock.${o}.title`:"lock.title",r=a`<button class="primary" onClick=${()=>f()}>${s("lock.wake")}</button>`;return a`<main class="standby locked" tabindex="-1">
    <div class="emblem">${c("park")}</div>
    <div role="alert"><h2>${s(i)}</h2> <p>${s(`lock.${o}`)}</p></div>
    ${e==="resting"&&r}
    <p class="small">${s("lock.kept")}</p>
  </main>`}function h(){return a`<main class="standby connecting" tabindex="-1">
    <div class="emblem">${c("signal")}</div>
    <div role="status">
      <h2>${s(n.link==="lost"?"link.lost":"link.connecting")}</h2>
      <p>${s(n.turnedAway?`refusal.${n.turnedAway}`:"link.hint")}</p>
    </div>
    ${n.link==="lost"&&a`<p class="small">${s("link.hidden")}</p>`}
  </main>`}function B(){return a`<main class="standby" tabindex="-1">
    <div class="emblem">${c("leave")}</div>
    <div role="alert"><h2>${s("refusal.replaced")}</h2></div>
    <button class="primary" onClick=${()=>f()}>${s("link.here")}</button>
  </main>`}function j(){let e=E(),t=e?.me.id===void 0||!n.seated?null:e,o=t||n.sheet==="menu"?n.sheet:null,i=t?.phase==="playing",r=e?e.me.id===void 0:n.link==="needs_code";return a`<div class="app ${i?"playing":""}" data-color=${i?t.table?.color:void 0}
      inert=${!!o} aria-hidden=${o?"true":void 0}>
      <${Q} view=${t} />
      ${(t?!i:r)&&a`<${T} />`}
      ${J(e)}
      ${t&&a`<${n.seated?.ClaimQuestion} view=${t} />`}
    </div>
    ${o&&a`<${I} name=${o} view=${t} />`}
    <div class="notice" role="status">${n.notice&&a`<p key=${n.notice}>${s(n.notice)}</p>`}</div>`}function J(e){return n.link==="needs_code"?a`<${O} />`:n.link==="replaced"?a`<${B} />`:n.link==="live"&&n.view?.lock?a`<${N} reason=${n.view.lock} carOff=${n.view.car_off} />`:e?e.me.id===void 0?a`<${S} view=${e} />`:n.seated?.playerScreen(e)??a`<${h} />`:a`<${h} />`}function Q({view:e}){let t=n.view&&X(n.view);return a`<header>
    <div class="brand">
      <div class="title">
        <h1>${e?.table?s("play.round",{number:e.table.round}):"Parkplay"}</h1>
        ${e?.table&&e.phase!=="match_over"&&V(e.table)}
      </div>
      ${t&&a`<span class="signal-label">${t}</span>`}
    </div>
    ${e&&F("react")}${F("menu")}
  </header>`}function V({last_round:e,seconds_left:t}){return e?a`<small class="last-round">${s("length.last")}</small>`:t!==null&&a`<small>${s("length.left",{count:Math.ceil(t/60)})}</small>`}function X({simulated:e,signal:t,car_off:o,lock:i}){return[e&&s(`signal.${t}`),o&&!i&&s("signal.off")].filter(Boolean).join(" · ")}function F(e){return a`<button class="round" aria-label=${s(`sheet.${e}`)} aria-haspopup="dialog"
    onClick=${()=>d({sheet:e})}>${c(e)}</button>`}var P="a, button, input, select";function D(e){let t=window.event;t instanceof MouseEvent?z(t,e):K(e)}function z({clientX:e,clientY:t,detail:o},i){let r=()=>{let m=document.elementFromPoint(e,t);return m?.closest(P)??m},l=r(),u=l&&$(l);i();let b=l&&l===r()&&u===$(l);o>0&&!b&&g(new DOMRect(e-88/2,t-88/2,88,88))}function K(e){let t=_();e();let o=_(),i=[...o].filter(([r,{look:l}])=>t.get(r)?.look!==l);for(let[r,{box:l,look:u}]of t)(i.some(([,m])=>Z(l,m.box))||o.get(r)?.look!==u)&&g(l);for(let[r,{box:l}]of i)r.hasAttribute("data-wary")&&g(l)}function _(){let e=document.querySelector(".shade")??document,t=o=>{let i=o.getBoundingClientRect(),r=[...[i.x,i.y,i.width].map(Math.round),o.getAttribute("style")];return[o,{box:W(i,o),look:`${r} ${$(o)}`}]};return new Map([...e.querySelectorAll(P)].map(t))}function W(e,t){let o=t.closest(".scroll, .scrolls")?.getBoundingClientRect()??e,i=Math.max(e.top,o.top);return new DOMRect(e.x,i,e.width,Math.max(0,Math.min(e.bottom,o.bottom)-i))}var $=e=>e.getAttribute("aria-label")??e.textContent,Z=(e,t)=>Math.min(e.right,t.right)-Math.max(e.left,t.left)>1&&Math.min(e.bottom,t.bottom)-Math.max(e.top,t.top)>1;function g({x:e,y:t,width:o,height:i}){let r=document.createElement("div");r.className="shield",r.style.cssText=`left:${e}px;top:${t}px;width:${o}px;height:${i}px`,r.onclick=()=>{},document.documentElement.append(r),setTimeout(()=>r.remove(),500)}var ee=500,te=8e3,U=1e3;async function Y(){try{await Promise.all([p("join"),M(C())])}catch{setTimeout(Y,U);return}document.addEventListener("touchstart",()=>{},{passive:!0}),L(),addEventListener("popstate",ie),w.addEventListener("change",k),n.link==="connecting"?setTimeout(k,ee):k()}function k(){v===0&&(n.joining||n.view?.me.id!==void 0)&&H();let e=document.activeElement;if(D(()=>y(a`<${j} />`,document.body)),oe(),e&&(!e.isConnected||e.matches(":disabled"))&&[e,document.body].includes(document.activeElement??e)){let o=["[role=dialog]",".hand","main"].map(i=>document.querySelector(i)).find(Boolean);o instanceof HTMLElement&&o.focus({preventScroll:!0})}}var[v,G]=[0,0];async function H(){if(!n.seated){v+=1,q(te);try{let e=import(`/static/seated.js?attempt=${v}`),[t]=await Promise.all([e,ne("/static/styles/seated.css"),p("seated")]);if(n.seated)return;t.startListening(),d({seated:t})}catch{q(U)}}}function q(e){clearTimeout(G),G=setTimeout(H,e)}function ne(e){let t=Object.assign(document.createElement("link"),{rel:"stylesheet",href:e});return new Promise((o,i)=>{let r=()=>i(t.remove());document.head.append(Object.assign(t,{onload:o,onerror:r}))})}function oe(){(n.sheet??n.picking??n.reveal)&&!history.state&&history.pushState("covered","")}function ie(){history.state||(n.sheet?x():n.picking?d({picking:null}):n.reveal?A():history.back())}R();Y();
