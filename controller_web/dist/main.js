import{D as M,E as C,F as r,K as L,L as p,Q as c,U as S,W as A,X as f,a as y,aa as R,f as s,g as n,ga as T,h as w,i as d,ia as I,j as x,k as E,na as N}from"./shared.js";function O({reason:e,carOff:t}){let o=t?"off":e,i=t||e==="resting"?`lock.${o}.title`:"lock.title",a=s`<button class="primary" onClick=${()=>f()}>${r("lock.wake")}</button>`;return s`<main class="standby locked" tabindex="-1">
    <div class="emblem">${c("park")}</div>
    <div role="alert"><h2>${r(i)}</h2> <p>${r(`lock.${o}`)}</p></div>
    ${e==="resting"&&a}
    <p class="small">${r("lock.kept")}</p>
  </main>`}function h(){return s`<main class="standby connecting" tabindex="-1">
    <div class="emblem">${c("signal")}</div>
    <div role="status">
      <h2>${r(n.link==="lost"?"link.lost":"link.connecting")}</h2>
      <p>${r(n.turnedAway?`refusal.${n.turnedAway}`:"link.hint")}</p>
    </div>
    ${n.link==="lost"&&s`<p class="small">${r("link.hidden")}</p>`}
  </main>`}function B(){return s`<main class="standby" tabindex="-1">
    <div class="emblem">${c("leave")}</div>
    <div role="alert"><h2>${r("refusal.replaced")}</h2></div>
    <button class="primary" onClick=${()=>f()}>${r("link.here")}</button>
  </main>`}function j(){let e=x(),t=e?.me.id===void 0||!n.seated?null:e,o=t||n.sheet==="menu"?n.sheet:null,i=t?.phase==="playing",a=e?e.me.id===void 0:n.link==="needs_code";return s`<div class="app ${i?"playing":""}" data-color=${i?t.table?.color:void 0}
      inert=${!!o} aria-hidden=${o?"true":void 0}>
      <${Q} view=${t} />
      ${(t?!i:a)&&s`<${L} />`}
      ${J(e)}
      ${t&&s`<${n.seated?.ClaimQuestion} view=${t} />`}
    </div>
    ${o&&s`<${N} name=${o} view=${t} />`}
    <div class="notice" role="status">${n.notice&&s`<p key=${n.notice}>${r(n.notice)}</p>`}</div>`}function J(e){return n.link==="needs_code"?s`<${T} />`:n.link==="replaced"?s`<${B} />`:n.link==="live"&&n.view?.lock?s`<${O} reason=${n.view.lock} carOff=${n.view.car_off} />`:e?e.me.id===void 0?s`<${I} view=${e} />`:n.seated?.playerScreen(e)??s`<${h} />`:s`<${h} />`}function Q({view:e}){let t=n.view&&X(n.view);return s`<header>
    <div class="brand">
      <div class="title">
        <h1>${e?.table?r("play.round",{number:e.table.round}):"Parkplay"}</h1>
        ${e?.table&&e.phase!=="match_over"&&V(e.table)}
      </div>
      ${t&&s`<span class="signal-label">${t}</span>`}
    </div>
    ${e&&F("react")}${F("menu")}
  </header>`}function V({last_round:e,seconds_left:t}){return e?s`<small class="last-round">${r("length.last")}</small>`:t!==null&&s`<small>${r("length.left",{count:Math.ceil(t/60)})}</small>`}function X({simulated:e,signal:t,car_off:o,lock:i}){return[e&&r(`signal.${t}`),o&&!i&&r("signal.off")].filter(Boolean).join(" · ")}function F(e){return s`<button class="round" aria-label=${r(`sheet.${e}`)} aria-haspopup="dialog"
    onClick=${()=>d({sheet:e})}>${c(e)}</button>`}var D="a, button, input, select";function P(e){let t=window.event;t instanceof MouseEvent?z(t,e):K(e)}function z({clientX:e,clientY:t,detail:o},i){let a=()=>{let m=document.elementFromPoint(e,t);return m?.closest(D)??m},l=a(),u=l&&$(l);i();let b=l&&l===a()&&u===$(l);o>0&&!b&&g(new DOMRect(e-88/2,t-88/2,88,88))}function K(e){let t=G();e();let o=G(),i=[...o].filter(([a,{look:l}])=>t.get(a)?.look!==l);for(let[a,{box:l,look:u}]of t)(i.some(([,m])=>Z(l,m.box))||o.get(a)?.look!==u)&&g(l);for(let[a,{box:l}]of i)a.hasAttribute("data-wary")&&g(l)}function G(){let e=document.querySelector(".shade")??document,t=o=>{let i=o.getBoundingClientRect(),a=[...[i.x,i.y,i.width].map(Math.round),o.getAttribute("style")];return[o,{box:W(i,o),look:`${a} ${$(o)}`}]};return new Map([...e.querySelectorAll(D)].map(t))}function W(e,t){let o=t.closest(".scroll, .scrolls")?.getBoundingClientRect()??e,i=Math.max(e.top,o.top);return new DOMRect(e.x,i,e.width,Math.max(0,Math.min(e.bottom,o.bottom)-i))}var $=e=>e.getAttribute("aria-label")??e.textContent,Z=(e,t)=>Math.min(e.right,t.right)-Math.max(e.left,t.left)>1&&Math.min(e.bottom,t.bottom)-Math.max(e.top,t.top)>1;function g({x:e,y:t,width:o,height:i}){let a=document.createElement("div");a.className="shield",a.style.cssText=`left:${e}px;top:${t}px;width:${o}px;height:${i}px`,a.onclick=()=>{},document.documentElement.append(a),setTimeout(()=>a.remove(),500)}var ee=500,te=8e3,U=1e3;async function Y(){try{await Promise.all([p("join"),C(M())])}catch{setTimeout(Y,U);return}document.addEventListener("touchstart",()=>{},{passive:!0}),S(),addEventListener("popstate",ie),w.addEventListener("change",k),n.link==="connecting"?setTimeout(k,ee):k()}function k(){v===0&&(n.joining||n.view?.me.id!==void 0)&&H();let e=document.activeElement;if(P(()=>y(s`<${j} />`,document.body)),oe(),e&&(!e.isConnected||e.matches(":disabled"))&&[e,document.body].includes(document.activeElement??e)){let o=["[role=dialog]",".hand","main"].map(i=>document.querySelector(i)).find(Boolean);o instanceof HTMLElement&&o.focus({preventScroll:!0})}}var[v,_]=[0,0];async function H(){if(!n.seated){v+=1,q(te);try{let e=import(`/static/seated.js?attempt=${v}`),[t]=await Promise.all([e,ne("/static/styles/seated.css"),p("seated")]);if(n.seated)return;t.startListening(),d({seated:t})}catch{q(U)}}}function q(e){clearTimeout(_),_=setTimeout(H,e)}function ne(e){let t=Object.assign(document.createElement("link"),{rel:"stylesheet",href:e});return new Promise((o,i)=>{let a=()=>i(t.remove());document.head.append(Object.assign(t,{onload:o,onerror:a}))})}function oe(){(n.sheet??n.picking??n.reveal)&&!history.state&&history.pushState("covered","")}function ie(){history.state||(n.sheet?E():n.picking?d({picking:null}):n.reveal?R():history.back())}A();Y();
