import{$ as xn,A as M,B as I,C as rt,D as fn,F as at,H as $n,I as hn,J as gn,K as f,L as Q,M as yn,N as xt,O as Tt,R as r,S as E,T as vt,U as Z,V as tt,W as bn,X as kn,Y as nt,_ as $,aa as k,b as L,ba as _,c as N,ca as b,d as H,da as Tn,e as U,ea as vn,f as l,fa as _t,g,ga as Ct,h as un,ha as _n,i as y,j as w,ja as Cn,k as S,l as j,la as Sn,m as mn,ma as Mn,n as q,na as On,o as X,oa as St,p as pn,q as dn,qa as Bn,r as Dt,s as x,t as G,u as A,v as bt,w as F,x as W,y as v,z as kt}from"./shared.js";var Oe=1e3,Ut=null;function Ln(){let t=w();(t?.phase==="playing"||t?.phase==="round_over")&&t.me.id!==void 0&&!t.paused?Ut??=navigator.wakeLock?Be():Le():(Ut?.(),Ut=null)}function Be(){let t=()=>navigator.wakeLock.request("screen").catch(()=>null),n=t(),e=()=>{n=n.then(o=>o&&!o.released?o:t())};return addEventListener("click",e),()=>{removeEventListener("click",e),n.then(o=>o?.release())}}function Le(){let t=Object.assign(document.createElement("canvas"),{width:16,height:16}),n=()=>t.getContext("2d")?.fillRect(0,0,t.width,t.height);n();let e=t.captureStream?.();if(!e)return()=>{};let o=document.createElement("video");Object.assign(o,{className:"awake",muted:!0,playsInline:!0,srcObject:e}),o.setAttribute("aria-hidden","true"),document.documentElement.append(o);let s=()=>{n(),navigator.audioSession&&I&&o.muted&&(e.addTrack(I.createMediaStreamDestination().stream.getTracks()[0]),Object.assign(o,{muted:!1,srcObject:new MediaStream(e)})),o.paused&&o.play().catch(()=>{})};s();let a=setInterval(s,Oe);return addEventListener("click",s),()=>{clearInterval(a),removeEventListener("click",s);for(let c of e.getTracks())c.stop();o.srcObject=null,o.remove()}}var Ae=350,we=1500,wn=t=>t==="uno"||t.startsWith("catch");function lt(t){let n=t.me.moves??[];return g.sent||g.settling?n.filter(wn):n}var V=(t,n)=>t.filter(e=>e.split(" ")[1]===n&&!wn(e)),Y=({me:t})=>!!t.moves?.some(n=>n.startsWith("play")),et=({me:t,table:n,paused:e})=>!e&&(n?.exposed===t.seat||!!t.held&&n?.exposed===null&&!!t.moves?.includes("uno"));async function Mt(t,n,e){if(at([12]),g.sent)return;let o={key:n},s=g.view?.me.hand?.length,a=f("move",{move:t,holding:s,look:!0});y({sent:o,picking:null,notice:null,...e}),await a,g.sent===o&&y({sent:null})}function In(t,n){n.detail<2&&Mt(t)}var An=0;function qt(t,n){at([12]),f("move",{move:t},n),!(t!=="uno"||!g.view?.me.shared)&&(clearTimeout(An),An=setTimeout(()=>y({caller:null}),we),y({caller:n}))}function En(t,n,e){let o=e.detail>0||e.type==="pointerup";if(g.sent||g.settling&&o)return;let s=V(t.me.moves??[],n.card);if(s.length===0)return Ie(t,n.card,e);if(s.length>1)return y({picking:n,notice:null});Mt(s[0],n.key,o?{settling:!0}:{}),o&&setTimeout(()=>y({settling:!1}),Ae)}function Ie(t,n,e){Vt(e.currentTarget,{marginLeft:["0","-6px","6px","-3px","0"]});for(let[o,s]of Object.entries(t.me.unplayable??{}))s.includes(n)&&mn(`refusal.${o}`)}function Vt(t,n){t instanceof Element&&!matchMedia("(prefers-reduced-motion: reduce)").matches&&t.animate(n,{duration:320,easing:"ease-out"})}var Yt=()=>X("hints")==="on";function z(t,n){return Yt()&&n.includes(t.me.hint??"")?{"data-hint":"","aria-describedby":"hint"}:{}}function Pn(t,n){let{picking:e,reveal:o}=g,s=t.me.moves??[],{players:a}=t.room;if(t.paused)return l`<${zt} key="paused" title=${tt(t)}><div class="buttons">${ct(t)}</div><//>`;let c=e?V(s,e.card):s.filter(i=>i.startsWith("color"));if(c.length>0){let i=e&&e.card[0]!=="W",p=m=>{let d=m.slice(m.lastIndexOf(" ")+1),h=()=>Mt(m,e?.key);if(!i)return l`<button data-color=${d} onClick=${h} ...${z(t,[m])}>${$(`suit/${d}`)}${r(`color.${d}`)}</button>`;let O="ABCDEFGHIJ".indexOf(d),[{name:T},C]=[a[O],n.counts[O]];return l`<button aria-label="${T}: ${r("play.cards",{count:C})}" onClick=${h} ...${z(t,[m])}>
        <span class="face">${k(a[O])}<b class="count">${C}</b></span>${_(a[O])}</button>`};return l`<${zt} key=${e?.key??"opening"} title=${r(i?"pick.swap":"pick.color")}
      onClose=${e&&(()=>y({picking:null}))}>
      <div class=${i?"targets":"colors"}>${c.map(p)}</div><//>`}if(!o)return null;let u=r("play.reveal",{name:a[o.seat]?.name});return l`<${zt} key="reveal" title=${u} onClose=${yn} says=${o.verdict.n}
    look=${o.hand.length>6?"look many":"look"}>
    <p class="verdict">${kn(t,o.verdict)}</p>
    <div class="revealed" tabindex="0">${o.hand.map(i=>l`<span>${$(`card/${i}`,E(i))}</span>`)}</div><//>`}function ct(t){let n=v(t)&&t.paused==="restarted",e=()=>y({sheet:"new_match"});return l`<button class="primary" onClick=${()=>f("resume")}>${r("paused.resume")}</button>
    ${n&&l`<button class="quiet" aria-haspopup="dialog" onClick=${e}>${r("sheet.new_match")}</button>`}`}function zt({title:t,onClose:n,says:e,look:o="",children:s}){let a=U(null);return H(()=>{g.sheet||a.current?.focus({preventScroll:!0})},[]),H(()=>{let c=u=>u.key==="Escape"&&!g.sheet&&n?.();return addEventListener("keydown",c,!0),()=>removeEventListener("keydown",c,!0)}),l`<div class="over ${o}" onClick=${c=>c.target===c.currentTarget&&n?.()}>
    <${nt} omit=${e} />
    <section class="panel" role="dialog" aria-labelledby="panel" tabindex="-1" ref=${a}>
      <div class="heading">
        <h2 id="panel">${t}</h2>
        ${n&&l`<button class="round" aria-label=${r("close")} onClick=${n}>${b("close")}</button>`}
      </div>
      ${s}
    </section>
  </div>`}var Jt=t=>t&&l`<em class="mark">${r("rule.changed")}</em>`;function P(t,n,e,{changed:o,about:s=r(`${t}.about`)}={}){return l`<label class="row setting ${o?"changed":""}">
    <span class="grow"><b id=${t}>${r(t)}</b> ${Jt(o)} <small id="${t}.about">${s}</small></span>
    <input type="checkbox" role="switch" checked=${n} aria-labelledby=${t} aria-describedby="${t}.about"
      onChange=${a=>e(a.currentTarget.checked)} />
  </label>`}function ot(t,n,e,o,s,{changed:a,about:c}={}){return l`<div class="row setting choice ${a?"changed":""}">
    <span class="grow"><label for=${t}>${r(t)}</label> ${Jt(a)}</span>
    <select id=${t} value=${n} aria-describedby=${c&&`${t}.about`}
      onChange=${u=>s(e[u.currentTarget.selectedIndex])}>
      ${e.map(u=>l`<option value=${u}>${o(u)}</option>`)}</select>
    ${c&&l`<small id="${t}.about">${c}</small>`}
  </div>`}function Ot(t,n,{changed:e,about:o}){return l`<div class="row setting choice ${e?"changed":""}">
    <span class="grow"><b>${t}</b> ${Jt(e)}</span> <span class="value">${n}</span> <small>${o}</small></div>`}var Rn=0;addEventListener("click",({clientX:t})=>Rn=t,!0);function it({onCancel:t,children:n}){let[e]=L(Rn<innerWidth/2),o=l`<button onClick=${t}>${r("cancel")}</button>`;return l`<div class="confirmation">${e&&o}<div>${n}</div>${!e&&o}</div>`}var Kt=t=>r(t?"rule.timer.seconds":"rule.timer.none",{count:t});function ut(t,{target:n,minutes:e}){if(!e)return r(n?"rule.target.points":"rule.target.none",{count:n});let o=W(t,n)?` ${r("length.or_points",{count:n})}`:"";return r("length.minutes",{count:e})+o}var jn=(t,n)=>t.rules[n],Gn=({room:t,choices:n})=>Object.values(n.groups).flat().filter(e=>jn(t,e)!==n.usual[e]),Xt=t=>r(`preset.${t.preset??"custom"}`);function Fn(t){let[n,{timer:e}]=[Gn(t).length,t.room];return[n&&r("rules.changed",{count:n}),e&&Kt(e)].filter(Boolean).join(" · ")}function Wn({view:t}){let{room:n,choices:e}=t,o=v(t)&&t.phase==="lobby",s=Gn(t),a=([u,i])=>l`<h3>${r(`group.${u}`)}</h3>
    <div class="list">${i.map(p=>Nn(t,p,o))}${u==="turn"&&Hn(t,o)}
      ${u==="winning"&&o&&Re(t)}</div>`,c=l`<div class="in-force">${$(`preset/${n.preset??"standard"}`)}
      <div><h3>${Xt(n)}</h3><p>${r("rules.basics")}</p></div></div>
    <div class="list">${Pe(t)}${s.map(u=>Nn(t,u,!1))}${n.timer>0&&Hn(t,!1)}</div>`;return l`${o?Ee(t):c}
    <details class="single-rules">
      <summary class="row setting">${b("rules")}<span class="grow"><b>${r("rules.single")}</b> <small>
        ${s.length?r("rules.changed",{count:s.length}):r("rules.unchanged")}</small></span></summary>
      ${Object.entries(e.groups).map(a)}
    </details>`}function Ee({room:t,choices:n}){let e=t.target_chosen?{target:t.rules.target}:void 0,o=s=>l`<label class="preset">
    <input type="radio" name="preset" checked=${s===t.preset}
      onClick=${()=>f("set_rules",{preset:s,options:e})} />
    <span>${$(`preset/${s}`)}
      <span><b>${r(`preset.${s}`)}</b> <small>${r(`preset.${s}.about`)}</small></span></span>
  </label>`;return l`<div class="presets pictured" role="radiogroup" aria-label=${r("rules.presets")}>${n.presets.map(o)}</div>`}function Nn({room:t,choices:n},e,o){let[s,a]=[`rule.${e}`,jn(t,e)],u={about:r(typeof a=="string"?`${s}.${a}.about`:`${s}.about`),changed:a!==n.usual[e]},i=m=>f("set_rules",{options:{[e]:m}}),p=m=>typeof m=="number"?String(m):r(m===!0?"rule.on":m?`${s}.${m}`:"rule.off");return o?typeof a=="boolean"?P(s,a,i,u):ot(s,a,n.options[e],p,i,u):Ot(r(s),p(a),u)}function Pe(t){let{target:n}=t.room.rules,e=t.table?.seconds_left===null?0:t.room.minutes;return Ot(r("length.title"),ut(t,{target:n,minutes:e}),{about:Qt(t,e>0)})}function Qt(t,n){let{scoring:e,target:o}=t.room.rules;return[W(t)&&r(`results.${e}`,{target:o}),n&&r("results.timed")].filter(Boolean).join(" ")}function Re(t){let{room:n,choices:e}=t,o=[...new Set([...e.targets,n.rules.target])].sort((a,c)=>a-c),s=a=>ut(t,{target:a,minutes:a===e.max_target?n.minutes:0});return ot("length.score",n.rules.target,o,s,a=>f("set_rules",{options:{target:a}}))}function Hn({room:t,choices:n},e){let o={about:r("rule.timer.about"),changed:t.timer>0};if(!e)return Ot(r("rule.timer"),Kt(t.timer),o);let s=[...new Set([...n.timers,t.timer])].sort((a,c)=>a-c);return ot("rule.timer",t.timer,s,Kt,a=>f("set_rules",{timer:a}),o)}var mt=({team:t})=>t!==null&&r("player.team",{number:t+1});function Bt({view:t,children:n}){let{room:e,me:o,table:s}=t,a=({id:i,name:p,bot:m})=>{let d=()=>A(t,i)?Q(i):f("remove",{player:i}),h=i===g.removing;return l`${h&&l`<button class="danger" onClick=${d}>${r("player.sure")}</button>`}
      <button class="round" aria-label=${h?r("cancel"):r("player.remove",{name:p})}
        onClick=${m?d:()=>y({removing:h?null:i})}>${b("close")}</button>`},c=(i,p)=>l`<li key=${i.id} class="row ${A(t,i.id)?"me":""}">
    ${k(i)}
    <span class="grow"><b>${_(i)}</b> <small>${He(t,i)}</small></span>
    ${s&&p<s.scores.length&&l`<span class="score">${s.scores[p]}</span>`}
    ${(A(t,i.id)?o.shared:v(t)&&!i.leaving&&(i.bot||!e.newcomer_host))&&a(i)}
  </li>`,u=i=>f("close_room",{closed:i});return l`<div class="players">
    <ul class="list" aria-label=${r("sheet.players")}>${Dt(t).map(c)}</ul>
    ${n}
    ${v(t)&&P("lobby.close",e.closed,u)}
  </div>`}function Lt(t){return l`<div class="levels">${t.choices.levels.map(Ne)}</div>`}function At(t){if(!v(t)||!Dt(t).some(({bot:e,covered:o})=>e||o))return null;let n=e=>r(`pace.${e}`);return ot("pace.title",t.room.pace,t.choices.paces,n,e=>f("set_pace",{pace:e}))}function Ne(t){let n=r(`level.${t}`);return l`<button aria-label=${r("lobby.add_bot",{level:n})} onClick=${()=>f("add_bot",{level:t})}>
    <span>+${$("avatar/bot")}</span>${n}</button>`}function He(t,n){let{room:e,me:o}=t;return[A(t,n.id)&&r(o.shared?"player.here":"player.you"),n.id===e.host&&r("player.host"),n.bot&&r("player.bot",{level:r(`level.${n.bot}`)}),mt(n),n.away&&r(n.covered?"player.covered":"player.away"),n.leaving&&r("player.leaving"),e.waiting.includes(n)&&!n.away&&r("player.waiting")].filter(Boolean).join(" · ")}var Dn=1200;function Zt({room:t},{scores:n,outcome:e}){let o=t.rules.scoring==="lowest_wins"?1:-1,s=c=>e?.points[c]??0,a=c=>Number(t.players[c].leaving&&!e?.match_winners.includes(c));return[...t.players.keys()].sort((c,u)=>a(c)-a(u)||o*(n[c]-n[u])||s(c)-s(u))}function wt({view:t,table:n,outcome:e}){let{players:o,rules:s}=t.room,{scores:a}=n,c=Zt(t,n),u=Math.max(W(t)?s.target:0,...a,1),i=m=>!e&&!o[m].leaving&&a.some(Boolean)&&a[m]===a[c[0]],p=(m,d)=>l`<li class="row ${bt(t,m)?"me":""}"
    style=${{"--delay":`${e?.team.includes(m)?Dn:Dn*d/c.length}ms`}}>
    ${k(o[m])}
    <span class="grow">
      <b>${_(o[m])}</b> <small>${mt(o[m])}</small>
      <span class="bar"><i style=${{width:`${100*a[m]/u}%`}} /></span>
    </span>
    ${i(m)&&b("crown")}
    ${e&&e.gains[m]>0&&l`<span class="gain">+${e.gains[m]}</span>`}
    <span class="score">${a[m]}</span>
    ${e&&(m===e.winner?je(n.top):Ge(e,m))}
  </li>`;return l`<ol class="list standings" aria-label=${r("results.scores")}>${c.map(p)}</ol>`}var je=t=>l`<span class="left-over last"><small>${r("results.last_card")}</small> ${$(`card/${t}`,E(t))}</span>`;function Ge({hands:t,points:n,team:e},o){let s=e.includes(o)?r("results.not_counted"):`= ${n[o]}`;return l`<span class="left-over">
    ${t[o].map(a=>l`<span>${$(`card/${a}`,E(a))}</span>`)}<small>${s}</small></span>`}var tn=({match_winners:t,team:n})=>t.length>0?t:n;function pt(t){let n=t.table?.outcome;return!!n&&tn(n).some(e=>bt(t,e))}function nn(t,n){let{players:e,rules:o}=t.room,[s,a]=[t.phase==="match_over",tn(n)],c=new Set(a.map(m=>e[m].team??m)).size===1,u=a.map(m=>e[m]).filter(m=>!F(t,m)),i=u.length<a.length;if(c&&i)return o.partners?r(s?"results.our_match":"results.our_round"):r(s?"results.my_match":"results.my_round");let p=new Intl.ListFormat(Tt).format(u.map(m=>m.name));return i?r("results.tied_match",{name:p}):r(s?"results.match":o.partners?"results.team":"event.out",{name:p,count:a.length})}function Un({view:t,table:n,outcome:e}){let{players:o}=t.room,[s,a]=[t.phase==="match_over",tn(e)],c=l`<div class="winners">${a.map(u=>k(o[u],!0))}</div>`;return l`<main class="page ${s?"match-over":""} ${pt(t)?"won":""}" tabindex="-1">
    ${pt(t)&&De(s?72:24)}
    <div class="scroll results" tabindex="0">
      <div class="hello">
        ${s?We(t,n,a):c}
        <div role="status"><h2>${nn(t,e)}</h2></div>
        ${!s&&l`<p>${Qt(t,n.seconds_left!==null)}</p>`}
        ${t.room.waiting.map(({id:u})=>A(t,u)&&l`<p>${Z(t,u)}</p>`)}
      </div>
      <div>
        <${wt} view=${t} table=${n} outcome=${e} />
        ${s&&Ue(t,e)}
      </div>
    </div>
    <footer><${Fe} view=${t} /></footer>
  </main>`}function Fe({view:t}){if(t.room.kiosk)return l`<p class="waiting">${r("results.soon")}</p>`;if(t.paused)return l`<p class="small">${tt(t)}</p>${ct(t)}`;let n=(e,o="primary")=>l`<button key=${e} class=${o} onClick=${()=>f(e)}>${r(`results.${e}`)}</button>`;if(t.phase==="round_over"){let e=l`<button key="finish" aria-haspopup="dialog" onClick=${()=>y({sheet:"end"})}>${r("finish.button")}</button>`;return l`${v(t)&&e}${n("next_round")}`}return l`${v(t)&&n("end_match","")}${n("rematch")}`}function We(t,n,e){let o=Zt(t,n).filter(i=>!e.includes(i)),s=i=>t.room.players[i].team??i,a=[...new Set(o.map(s))].slice(0,2),c=[e,...a.map(i=>o.filter(p=>s(p)===i))],u=(i,p)=>{let m=i.map(h=>t.room.players[h]),d=h=>_(F(t,h)?{name:r("player.you")}:h);return l`<div class="step place-${p+1}" style=${{"--sharing":`${Math.min(3,i.length)}`}}>
      <div class="faces">${m.map(h=>k(h,p===0))}</div>
      <div class="block">${p===0?$("trophy"):l`<b>${p+1}</b>`}${m.length<=2&&m.map(d)}</div>
    </div>`};return l`<div class="podium" aria-hidden="true">${c.map(u)}</div>`}function De(t){let n=Object.values(xt),e=o=>l`<i style=${{left:`${o*37%100}%`,animationDelay:`${o*173%900}ms`}}>
      ${$(`suit/${n[o%4]}`)}</i>`;return l`<div key=${t} class="confetti">${[...Array(t).keys()].map(e)}</div>`}function Ue(t,{awards:n}){let{room:e}=t,o=a=>F(t,a)?r("player.you"):a.name,s=({deed:a,seat:c,count:u})=>l`<li class="row">
    ${k(e.players[c])}
    <span class="grow"><b>${r(`award.${a}`)}</b>
      <small>${r("shared.to",{name:o(e.players[c]),text:r(`award.${a}.about`,{count:u})})}</small></span>
  </li>`;return l`<div class="honors">
    ${n.length>0&&l`<h3>${r("results.awards")}</h3><ul class="list awards">${n.map(s)}</ul>`}
    ${e.tally.length>0&&l`<h3>${r("tally.title")}</h3>${qn(e)}`}
  </div>`}function qn(t){let n=e=>l`<li class="row">
    <span class="avatar">${$(`avatar/${e.avatar}`)}</span>
    <b class="grow">${_(e)}</b><span class="score">${e.wins}</span></li>`;return l`<ol class="list" aria-label=${r("tally.title")}>${t.tally.map(n)}</ol>`}function Vn({view:t}){let[n,e]=j("clearing",!1),o=()=>{S(),f("clear_tally")},s=l`<p>${r("tally.clear.ask")}</p>
    <${it} onCancel=${()=>e(!1)}>
      <button class="danger" onClick=${o}>${r("tally.clear")}</button><//>`;return l`${qn(t.room)}
    ${v(t)&&(n?s:l`<button key="ask" onClick=${()=>e(!0)}>${r("tally.clear")}</button>`)}`}var qe={turn:[[784,0],[1175,.14]],round_over:[[523,0],[659,.11],[784,.22],[1047,.33]],match_over:[[523,0],[659,.12],[784,.24],[1047,.36],[784,.6],[1047,.72],[1319,.96],[1568,.96]]},Ve=[[1,.16,.9],[2,.04,.4],[4,.015,.12]],dt,Yn,It;function zn(){let t=w(),n=kt(t)?.id,e=t?.phase!==It&&(It==="playing"||It==="round_over");!t||t.paused||t.me.shared?.handing_over||!rt()?Jn():n!==void 0&&n!==Yn?Et("turn"):e&&pt(t)&&Et(t.phase==="match_over"?"match_over":"round_over"),t&&e&&pt(t)&&at([60,60,60,60,260]),[Yn,It]=[n,t?.phase]}function Jn(){dt?.disconnect(),dt=void 0}function Et(t){if(Jn(),I?.state==="running"){dt=I.createGain(),dt.connect(I.destination);for(let[n,e]of qe[t]){let o=I.currentTime+e;for(let[s,a,c]of Ve){let[u,i]=[I.createOscillator(),I.createGain()];u.frequency.value=n*s,i.gain.setValueAtTime(0,o),i.gain.linearRampToValueAtTime(a,o+.008),i.gain.exponentialRampToValueAtTime(1e-4,o+c),u.connect(i).connect(dt),u.start(o),u.stop(o+c)}}}}var J,en;function Xn({target:t}){let n=t instanceof Element&&t.closest("button, input, select");n&&(J=n.getBoundingClientRect(),en=void 0)}var Kn=(t,n,e)=>Math.max(t,Math.min(n,e));function Qn(){let t=document.querySelector(".notice p");if(!(t instanceof HTMLElement)||!J||t===en)return;en=t;let n=document.querySelector(".seats")?.getBoundingClientRect()??new DOMRect,e=n.right<=J.left,[o,s]=e?[n.right+10,0]:[10,n.bottom],{clientWidth:a}=document.documentElement;t.className="pointing",t.style.maxWidth=`${Math.min(300,a-o-10)}px`;let{offsetWidth:c,offsetHeight:u}=t,i=J.x+J.width/2,p=Kn(o,i-c/2,a-10-c),m=J.top-10-u;t.classList.toggle("below",m<s),t.style.left=`${p}px`,t.style.top=`${m<s?J.bottom+10:m}px`,t.style.setProperty("--tail",`${Kn(22,i-p,c-22)}px`)}var[Ye,ze]=[14,26];function Zn({view:t,table:n}){let{id:e,hand:o,shared:s}=t.me,a=s&&o&&r("shared.whose",{name:x(t,e)?.name}),c=Ke(t,n);return l`<div class="turn">
    <p id="turn" role="status" class=${c.length<=Ye?"short":c.length>ze?"long":""}>${a&&l`<small>${a}</small>`}${c}</p>
    ${n.time_left!==null&&!t.paused&&l`<${on} />`}
    ${s&&Je(t,s)}
  </div>`}function Je(t,n){let e=G(t),o=e[(e.findIndex(({id:c})=>c===t.me.id)+1)%e.length],s=M(t)?void 0:kt(t),a=n.cover&&s||o;return l`<button key=${a.id} class="switch ${s?"due":""}" aria-label=${r("shared.switch",{name:a.name})}
    onClick=${()=>f("pass_phone",{player:a.id})}>${b("swap")}${k(a)}</button>`}function Ke(t,n){let{held:e,drawn:o,moves:s=[]}=t.me;if(t.paused)return r("turn.paused");if(et(t))return r("turn.call");let a=t.room.players[n.exposed??-1];if(e)return a?r("turn.held",{name:a.name}):r("lock.settling");if(!M(t))return Y(t)?r("turn.jump"):r("turn.other",{name:t.room.players[n.turn??0].name});if(n.penalty){let c=s.includes("challenge")?"turn.challenge":Y(t)?"turn.stack":"turn.take";return r(c,{count:n.penalty})}return n.run?r("turn.run",{number:n.top[1]}):o?r(s.includes("pass")?"turn.drawn":"turn.forced"):r(Y(t)||!s.includes("draw")?"turn.mine":"turn.draw")}function on(){let[,t]=L(0);N(()=>{let e=setInterval(()=>t(performance.now()),250);return()=>clearInterval(e)},[]);let n=Math.max(0,Math.ceil((g.deadline-performance.now())/1e3));return l`<b role="timer" class=${n<=5?"urgent":""} aria-label=${r("rule.timer.seconds",{count:n})}>${n}</b>`}function te({view:t,table:n}){let e=x(t,t.me.id);if(!e)return null;let o=G(t).filter(c=>c!==e),s=c=>Ct(c,()=>f("pass_phone",{player:c.id})),a=M(t)?"shared.others_away":"shared.meanwhile";return l`<div class="cover">
    <${nt} />
    <div class="handing" role="status">
      <h2>${r("turn.other",{name:t.room.players[n.turn??0].name})}</h2>
      <p>${t.paused?tt(t):r(a,{name:e.name})}</p>
    </div>
    ${n.time_left!==null&&!t.paused&&l`<div class="turn"><${on} /></div>`}
    ${t.paused&&l`<div class="buttons">${ct(t)}</div>`}
    <button key=${e.id} class="show" data-wary onClick=${()=>f("show_cards")}>
      <span class="portrait">${k(e)}</span>
      <span class="words">${b("look")}<span>${r("shared.show",{name:e.name})}</span></span>
    </button>
    <div class="claims">${o.map(s)}</div>
  </div>`}var ne=t=>t.startsWith("catch");function ee(t,n,e,o){return l`<button key="${n} ${t.me.id}" class=${e} disabled=${!lt(t).includes(n)} ...${z(t,[n])}
    onClick=${s=>In(n,s)}>${o}</button>`}function sn(t,n){let e=M(t)&&n.penalty>0&&l`<b class="penalty" aria-hidden="true">+${n.penalty}</b>`,o=l`<span class="deck">${$("card/back")}${e}</span><span class="word">${r("play.draw")}</span>`;return ee(t,"draw","draw",o)}function oe({view:t,table:n,drawing:e}){let{id:o,seat:s=-1,shared:a}=t.me,c=x(t,o),u=[...(t.me.moves??[]).filter(p=>p==="pass"||p==="challenge").map(p=>ee(t,p,`primary ${p}`,r(`play.${p}`))),...Xe(t,n)],i=c&&l`<div class="self">${M(t)&&$("car")}${k(c)}<span class="grow"><b>${_(c)}</b>
    <small>${s>=0&&r("rule.target.points",{count:n.scores[s]})}</small></span></div>`;return l`<div class="dock">
    ${e?l`<i key="gap" class="draw" />`:!a?.handing_over&&sn(t,n)}
    <div key="extras" class="extras">${u.length>0?u:!a?.handing_over&&i}</div>
    ${Qe(t,n)}
  </div>`}function Xe(t,n){let{id:e,moves:o=[],shared:s}=t.me,a=o.some(ne)?[{id:e,calls:o}]:s?.players??[],c=t.room.players[n.exposed??0];return a.flatMap(({id:u,calls:i})=>{let[p,m]=[i.find(ne),x(t,u)];if(!p||!m)return[];let d=r("play.catch",{name:c.name}),h=o.includes(p);return l`<button key="${p} ${u}" class="danger catch" onClick=${()=>qt(p,u)}
      aria-label=${h?d:vt(t,u,d)}>
      ${h?l`${r("play.catch.short")}${_(c)}`:l`${k(m)}<small>${r("play.catch.short")}</small>`}
    </button>`})}function Qe(t,n){let{me:e,room:o}=t,s=e.shared?.players.find(({calls:d})=>d.includes("uno")),a=x(t,s?.id??g.caller??e.id),c=a?o.players.indexOf(a):-1,u=a?.id===e.id,i=s||u&&e.moves?.includes("uno"),p=s||n.exposed===c||u&&e.held?"urgent":"",m=e.shared&&a&&(i||n.called.includes(c));return l`<button key="uno ${a?.id}" class="uno ${n.called.includes(c)?"called":p}"
    aria-label=${r("play.uno")} aria-describedby=${m?"caller":void 0} disabled=${!i}
    onClick=${()=>qt("uno",a?.id)}>${r("play.uno")}${m&&l`<span id="caller">${_(a)}</span>`}</button>`}var[Ze,to,no,eo]=[50,56,84,124],K=1.5,[oo,se]=[.8,1.22];function so(t,n,e){for(let o=eo;o>=to;o-=2){let s=re(t,n,o,oo*o);if(K*o+8+(s-1)*(se*o+12/2)<=e)return{size:o,rows:s}}}function ro(t,n,e){let o=c=>re(t,n,c,44),s=c=>K*c+Math.max(8,(o(c)-1)*Math.max(44,.66*c)),a=no;for(;a>Ze&&s(a)>e;)a-=2;return{size:a,rows:o(a)}}var re=(t,n,e,o)=>Math.ceil(t/Math.max(1,Math.floor((n-e)/o)+1));function ae(t,n,e){let o=n-20,s=e-12-10,a=so(t,o-10,s),{size:c,rows:u}=a??ro(t,o,s),i=Math.ceil(t/u),p=Math.max(44,Math.min(1.04*c,(o-(a?10:0)-c)/Math.max(1,i-1))),m=Math.max(44,Math.min(K*c,(s-K*c)/Math.max(1,u-1))),d=16+Math.max(0,(s-K*c-(u-1)*m)/2),h=u===1?12:Math.min(12,m-(a?se*c:44)),O=D=>d+Math.floor(D/i)*m,T=D=>{let[gt,yt]=[Math.floor(D/i),D%i],st=Math.min(i,t-gt*i),cn=yt-(st-1)/2,Wt=a||u===1?cn/Math.max(2.5,st/2):0,Me=(n-c)/2+cn*p;return{transform:`translate(${Math.round(Me)}px, ${Math.round(O(D))}px)`,width:Math.ceil(yt===st-1?c:Math.min(c,p)),height:Math.ceil(gt===u-1?K*c:m-h),"--fan":`translateY(${Wt*Wt*8-4}px) rotate(${Wt*5}deg)`}},C=Math.floor(O(t-1)+K*c),R={"--size":`${c}px`,"--lift":`${-h}px`,"--depth":`${C}px`};return{place:T,topOf:O,style:R,scrolls:C>e}}var ao=12,lo=40,Pt=null,ft=null;function le(){let t=w();return JSON.stringify([t?.turn,t?.paused,t?.me.hand,g.sheet])}function ce(t,n){t.querySelector("img")?.style.setProperty("--drag",`${-n}px`),t.toggleAttribute("data-dragged",n>0)}function ie(t,n){let e=({isPrimary:s,currentTarget:a})=>s&&Pt?.card===a?Pt:null,o=s=>{e(s)&&(Pt=null),ce(s.currentTarget,0)};return{onPointerDown({isPrimary:s,button:a,currentTarget:c,pointerId:u,clientX:i,clientY:p}){ft=null,!(n||!s||a!==0)&&(Pt={card:c,x:i,y:p,moment:le()},c.setPointerCapture(u))},onPointerMove(s){let a=e(s);a&&(Math.hypot(s.clientX-a.x,s.clientY-a.y)>ao&&(ft=a.card),ft&&ce(s.currentTarget,Math.max(0,a.y-s.clientY)))},onPointerUp(s){let a=e(s);o(s),!(!a||a.moment!==le())&&(a.y-s.clientY<Math.max(lo,Math.abs(s.clientX-a.x))||(ft=a.card,t(s)))},onPointerCancel:o,onClick(s){(s.detail===0||ft!==s.currentTarget)&&t(s)}}}function me({view:t,cards:n}){let e=U(null),[[o,s],a]=L([0,0]);H(()=>{let T=e.current,C=()=>a([T.clientWidth,T.clientHeight]),R=new ResizeObserver(C);return R.observe(T),C(),()=>R.disconnect()},[]);let{place:c,topOf:u,style:i,scrolls:p}=ae(n.length,o,s),m=$o(t),d=[...n.keys()].filter(T=>V(t.me.moves??[],n[T]).length>0);H(()=>{e.current&&d.length>0&&mo(e.current,d.map(u))},[`${d} of ${n}`,o,s]);let h=t.table?.exposed===null&&n.length!==2?"leaving thrown":"leaving",O=(T,C)=>{let R=`${T}.${C-n.indexOf(T)}`,D=d.includes(C),gt=C===n.indexOf(T),yt=g.sent?.key===R?h:g.picking?.key===R?"picked":D?"fits":"";return l`<button key=${R} class=${yt} style=${c(C)} aria-label=${E(T)}
      ...${m.includes(C)?{"data-new":"","aria-describedby":"new"}:{}}
      ...${z(t,gt&&!g.picking?V(lt(t),T):[])}
      aria-disabled=${V(lt(t),T).length?void 0:"true"}
      ...${ie(st=>En(t,{card:T,key:R},st),p)}>${$(`card/${T}`)}</button>`};return l`<div class="hand ${p?"scrolls":""}" role="group" aria-label=${r("play.hand")}
    aria-describedby="turn" tabindex="-1" ref=${e} style=${i} onKeyDown=${po}>${o>0&&n.map(O)}</div>`}function mo(t,n){let e=Math.max(...n)+44+10-t.clientHeight;t.scrollTop=Math.min(Math.max(t.scrollTop,e),Math.min(...n)-12)}function po(t){let n=[...t.currentTarget.querySelectorAll("button")],e=n.findIndex(s=>s.matches(":focus")),o={ArrowLeft:e-1,ArrowRight:e+1,Home:0,End:n.length-1}[t.key];o!==void 0&&n[o]?.focus()}function ue(t,n){let e=[...t];for(let o of n)e.includes(o)&&e.splice(e.indexOf(o),1);return e}function fo(t,n,{me:e,events:o}){let[s,a]=[t.me.hand??[],e.hand??[]],c=o.filter(({seat:m})=>m===e.seat),u=(...m)=>c.some(({kind:d})=>m.includes(d));if(!u("draw","penalty"))return String(a)===String(s)?n:[];let i=c.flatMap(({kind:m,card:d})=>m==="play"&&d?d:[]),p=ue(a,ue(s,i));return o.some(({kind:m})=>m==="deal")?[]:u("play","draw")?p:[...n,...p]}function $o(t){let n=U({view:t,cards:[]}),{view:e,cards:o}=n.current;t!==e&&(n.current={view:t,cards:fo(e,o,t)});let{hand:s=[],drawn:a}=t.me,c=n.current.cards.length===0&&a?[a]:n.current.cards,u=i=>s.lastIndexOf(s[i])-i<c.filter(p=>p===s[i]).length;return[...s.keys()].filter(u)}function pe({view:t,table:n}){let{players:e}=t.room,o=t.me.seat??-1,s=e.map((u,i)=>(o+1+i)%e.length).filter(u=>u!==o),a=u=>{let i=e[u],p=n.counts[u],m=n.called.includes(u),d=i.team!==null&&i.team===e[o]?.team,h=[r("play.cards",{count:p}),m&&r("play.called"),d?r("player.partner"):mt(i),i.away&&r("player.away")];return l`<li key=${i.id} id="seat-${u}"  aria-current=${u===n.turn}>
      <span class="face" aria-hidden="true">
        ${s.length<=3&&go(p)}${k(i)}
        <b key=${p} class="count ${p===1?"last":""}">${p}</b>
        ${m?l`<b class="flag called">UNO</b>`:d&&l`<b class="flag">♥</b>`}
      </span>
      ${_(i)}<span class="unseen">: ${h.filter(Boolean).join(", ")}</span>
    </li>`},c=s.length>5?"many":s.length<=3?"few":"";return l`<div class="seats ${c}">
    ${c==="few"&&ho(s,n)}
    <ul aria-label=${r("sheet.players")}>${s.map(a)}</ul>
  </div>`}function ho(t,{turn:n,direction:e}){let o=t.indexOf(n??-1),a={"--along":`${100*(o<0?.5-.6*e:(o+.5)/t.length)}%`,"--heading":`${e}`};return l`<div class="road"><span class=${o<0?"gone":""} style=${a}>${$("car")}</span></div>`}function go(t){let n=Math.min(t,9),e=o=>l`<i style=${{transform:`rotate(${(o-(n-1)/2)*15}deg)`}}>${$("card/back")}</i>`;return l`<span class="backs">${[...Array(n).keys()].map(e)}</span>`}function de({view:t,table:n,drawing:e,withMessages:o}){let s=U(null),a=t.events.filter(c=>c.kind==="play").pop();return H(()=>{let c=s.current?.querySelector("img"),u=document.getElementById(`seat-${a?.seat}`)??document.querySelector(".hand");if(!a||!c||!u)return;let[i,p]=[u.getBoundingClientRect(),c.getBoundingClientRect()],m=i.x+i.width/2-p.x-p.width/2,d=a.seat===t.me.seat?1:.3;Vt(c,{transform:[`translate(${m}px, ${i.y-p.y}px) scale(${d}) rotate(-20deg)`,"none"]})},[a?.n]),l`<div class="stage ${e?"drawing":""}">
    <div class="facts">
      <p class="fact color">${n.color?$(`suit/${n.color}`):l`<b>?</b>`}
        <span>${r(n.color?`color.${n.color}`:"play.no_color")}</span></p>
      <div class="pile" ref=${s}>
        ${$(`card/${n.top}`,r("play.top",{card:E(n.top)}))}
        ${n.penalty>0&&!e&&l`<b key=${n.penalty} class="penalty">+${n.penalty}</b>`}
      </div>
      ${e&&sn(t,n)}
      ${yo(t,n)}
    </div>
    ${o&&l`<${nt} />`}
    <div class="news" role="log">${g.news.map(c=>bo(t,c))}</div>
  </div>`}function yo(t,{turn:n,direction:e}){let{players:o}=t.room,s=o[((n??0)+e+o.length)%o.length];return l`<p key="next" class="fact next">${$(xn(s))}
    <span><small>${r("play.next")}</small> ${F(t,s)?r("player.you"):_(s)}</span></p>`}function bo(t,n){let e=n.map(o=>l`<span>${xo(t,o)} </span>`);return l`<p key=${n[0].n} class="caused">${e}</p>`}var ko=["reverse","rotate","reshuffle","hand_over","take_back"];function xo(t,{kind:n,seat:e=-1,target:o=-1,player:s,card:a,color:c,cards:u}){let{players:i}=t.room,p=i[e]??x(t,s),m=n==="play"&&a?.[0]==="W"?"play_wild":n==="jump_in"?"jump_with":n,h=F(t,p)&&!ko.includes(n)?`you.${m}`:F(t,i[o])?`to_you.${m}`:`event.${m}`;return r(h,{name:p?.name,target:i[o]?.name,card:a&&E(a),color:c&&r(`color.${c}`),count:u})}var To=2500;function fe({view:t,table:n}){let{hand:e,shared:o,moves:s=[]}=t.me,a=!!o?.looking&&!t.me.held&&!t.paused&&!g.reveal;N(()=>{let m=a?setTimeout(()=>f("pass_phone"),To):void 0;return()=>clearTimeout(m)},[a,t.me.id,e?.length]);let c=e?.length??0,u=!o?.handing_over&&Pn(t,n),i=!!e&&s.includes("draw")&&!Y(t)&&!u,p=[c>18?"huge":c>8&&"large",bn()&&"told",e&&(M(t)?"mine":Y(t)&&"jump"),e&&et(t)&&"calling",o&&"shared"];return l`<main class="play ${p.filter(Boolean).join(" ")}" tabindex="-1">
    <${o?.handing_over?te:vo} view=${t} table=${n} question=${u} drawing=${i} />
    <${oe} view=${t} table=${n} drawing=${i} />
    <span id="hint" hidden>${r("aid.hint")}</span>
    <span id="new" hidden>${r("play.new")}</span>
  </main>`}function vo({view:t,table:n,question:e,drawing:o}){let{id:s,hand:a}=t.me;return l`<div class="fair" /><div class="tray" />
    <${pe} view=${t} table=${n} />
    <${de} view=${t} table=${n} drawing=${o} withMessages=${!e} />
    <${Zn} view=${t} table=${n} />
    ${e}
    ${a?l`<${me} key=${s} view=${t} cards=${a} />`:l`<${_o} view=${t} table=${n} />`}`}function _o({view:t,table:n}){let e=(u,i)=>{if(!t.me.free_seats?.includes(u.id))return null;let p=r("watch.take",{name:u.name});return l`<button key=${u.id} class="row" aria-label=${p} aria-describedby="offer-${i}"
      onClick=${()=>f("take_seat",{player:u.id})}>
      ${k(u)}<span class="grow"><b>${p}</b> <small id="offer-${i}">
        ${r("play.cards",{count:n.counts[i]})} · ${r("rule.target.points",{count:n.scores[i]})}
      </small></span></button>`},o=x(t,t.me.id)?.name.replace(/ \d+$/,"")??"",s=t.room.players.some(({id:u,bot:i,away:p})=>!i&&!p&&!A(t,u)),a=(t.room.controls||s)&&vn(t,o),c=async u=>(await Q(t.me.id??-1)).ok&&_t(u,!!t.me.shared);return l`<div class="watching scroll"><p>${Z(t)}</p>
    ${a&&Ct(a,()=>c(a))}${t.room.players.map(e)}</div>`}function Rt(){return l`<button class="row wide" aria-haspopup="dialog" onClick=${()=>y({sheet:"add_player"})}>
    ${b("add")}${r("sheet.add_player")}</button>`}var Nt=({cover:t})=>P("shared.cover",t,n=>f("set_cover",{cover:n}));function $e({view:t}){let{fields:n,submit:e,button:o,refused:s}=Sn(t,S);return l`<form class="rename" onSubmit=${e}>${n}${St(s)}${o}</form>`}function Ht(t){return({view:n})=>{let[e,o]=j("who",n.me.id),s=c=>l`<label class="preset">
      <input type="radio" name="who" checked=${c.id===e} onClick=${()=>o(c.id)} />
      <span>${k(c)}<b>${_(c)}</b></span></label>`,a=l`<div class="presets who" role="radiogroup" aria-label=${r("shared.who")}>${G(n).map(s)}</div>`;return l`${n.me.shared&&a}<${t} key=${e} view=${n} player=${x(n,e)} />`}}function rn(){let n=(window.speechSynthesis?.getVoices()??[]).filter(({lang:e,localService:o})=>o&&e.split(/[-_]/)[0]===Tt);return n.find(e=>e.default)??n.find(({lang:e})=>e===navigator.language)??n[0]}var jt=()=>X("speech")==="on";function $t(t){window.speechSynthesis?.cancel();let n=jt()&&t&&rn();n&&speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(t),{voice:n,lang:n.lang}))}var he="";function ge(){if(!jt())return;let t=w(),n=t?Co(t):"",e=t?`${t.phase} ${n&&t.turn} ${n}`:"";e!==he&&$t(n),he=e}function Co(t){let{table:n,me:e}=t;if(!n||t.paused)return"";if(n.outcome)return nn(t,n.outcome);let o=x(t,e.id)?.name;return e.shared?.handing_over?M(t)?r("shared.pass",{name:o}):"":et(t)?r("turn.call"):M(t)?vt(t,e.id,So(t,n)):""}function So({room:t,me:n},e){if(!e.color)return r("pick.color");if(e.run)return r("turn.run",{number:e.top[1]});if(n.drawn)return r(Mo(t.rules)?"turn.forced":"turn.drawn");if(!e.penalty)return r("spoken.turn");let o=n.moves?.includes("challenge")?"turn.challenge":t.rules.stacking?"turn.stack":"turn.take";return r(o,{count:e.penalty})}var Mo=t=>(t.force_play||t.draw==="until_playable")&&!t.plain_finish;function an(t,n){q(t,n?"on":"off"),y()}function Gt(t){let n=e=>{an("speech",e),$t(t)};return P("aid.speech",jt(),n,rn()?{}:{about:r("aid.no_voice")})}var Ft=()=>P("aid.hints",Yt(),t=>an("hints",t));function ye(){let t=async n=>{an("chime",n),await fn(),rt()&&w()&&Et("turn")};return P("aid.chime",rt(),t)}var B=(t,n)=>l`<span class="example ${n??""}">${$(`card/${t}`)}${n&&b(n==="fits"?"check":"close")}</span>`,ht=(t,n)=>l`${t}${b("next")}${n}`,be={"how.match":()=>ht([B("R7")],[B("R2","fits"),B("B7","fits"),B("G4","misfits")]),"how.draw":()=>l`${B("R7")}<i />${ht([B("G4","misfits"),B("Y1","misfits")],[B("back")])}`,"how.wild":()=>ht([B("W","fits")],[l`<span class="suits">${Object.values(xt).map(t=>$(`suit/${t}`))}</span>`]),"how.call":()=>ht([B("B8","fits"),B("B3")],[l`<b class="uno">${r("play.uno")}</b>`]),"how.win":t=>ht([B("B3","fits")],[l`<span class="winners">${t&&k(t,!0)}${b("crown")}</span>`])};function ke({view:t}){let[n,e]=j("step",0),o=Object.keys(be).filter(u=>u!=="how.call"||t.room.rules.uno_penalty!=="none"),s=Math.min(n,o.length-1),[a,c]=[r(o[s]),s===o.length-1];return N(()=>$t(a),[a]),l`<div key=${s} class="lesson" aria-hidden="true">${be[o[s]](x(t,t.me.id))}</div>
    <p class="caption" role="status">${a}</p>
    <div class="steps">
      <button aria-label=${r("tutorial.back")} disabled=${s===0} onClick=${()=>e(s-1)}>${b("back")}</button>
      <span class="dots" aria-hidden="true">${o.map((u,i)=>l`<i class=${i===s?"here":""} />`)}</span>
      <button class="primary" aria-label=${r(c?"tutorial.done":"tutorial.next")}
        onClick=${c?S:()=>e(s+1)}>${b(c?"check":"next")}</button>
    </div>
    <div class="list">${Gt(a)}${Ft()}</div>`}function xe(){let[t]=L(!X("tutorial"));return N(()=>q("tutorial","offered"),[]),l`<button class="row offer ${t?"first":""}" aria-haspopup="dialog" onClick=${()=>y({sheet:"tutorial"})}>
    ${t?$("preset/junior"):b("help")}${r("sheet.tutorial")}</button>`}function ve({view:t}){let{room:n}=t,e=G(t).some(({name:o,avatar:s})=>o.startsWith(r(`animal.${s}`)));return l`<main class="page" tabindex="-1">
    <div class="scroll lobby">
      <div class="crest">${$("logo")}</div>
      <${wo} view=${t} />
      <${xe} />
      <div class="tiles">
        ${Te("invite",n.code,r("invite.about"))}
        ${Te("rules",Xt(n),Fn(t))}
      </div>
      <${Bt} view=${t}>
        <div class="menu">${e&&Oo()}${Rt()}</div>
        ${At(t)}
        ${t.me.shared&&Nt(t.me.shared)}
      <//>
    </div>
    <footer>${v(t)?Bo(t):l`<p class="waiting" role="status">${Lo(t)}</p>`}</footer>
  </main>`}function Oo(){return l`<button key="name" class="row wide" aria-haspopup="dialog" onClick=${()=>y({sheet:"name"})}>
    ${b("name")}${r("sheet.name")}</button>`}function Te(t,n,e){return l`<button class="tile ${t}" aria-label=${r(`sheet.${t}`)} aria-describedby=${t}
    aria-haspopup="dialog" onClick=${()=>y({sheet:t})}>
    <span class="label">${b(t)}${r(`sheet.${t}`)}</span>
    <span id=${t}><b>${n}</b> <small>${e}</small></span>
  </button>`}function Bo(t){let n=t.room.players.length<t.choices.min_seats;return l`${n&&l`<p class="small">${r("refusal.too_few_players")}</p>`}
    ${Lt(t)}
    <button key="start" class="primary" disabled=${n} onClick=${()=>f("start")}>${r("lobby.start")}</button>`}function Lo(t){let n=x(t,t.room.host);return t.me.seat===void 0?Z(t):n?r("lobby.waiting",{name:n.name}):r("lock.settling")}var Ao=500;function wo({view:t}){let{lengths:n,rules:e,minutes:o}=t.room,s=n.find(m=>m.target===e.target&&m.minutes===o);if(!s)return null;let a=l`<h2 id="length">${r("length.title")}</h2>`,c=m=>m.minutes?"":r("length.about",{count:m.estimate});if(!v(t))return l`<section class="length"><div class="heading">${a}
      <p><b>${ut(t,s)}</b> <small>${c(s)}</small></p></div></section>`;let u=W(t)&&!o?e.target:Ao,i=n.filter(m=>m.minutes||[0,u].includes(m.target)),p=m=>{let{target:d,minutes:h}=m,O=h?"length.unit":d?"length.points":"length.round",T=W(t,d)&&r("length.or_points",{count:d});return l`<label class="preset">
      <input type="radio" name="length" checked=${m===s}
        onClick=${()=>f("set_rules",{options:{target:d},minutes:h})}
        aria-label=${[ut(t,m),c(m)].filter(Boolean).join(", ")} />
      <span aria-hidden="true"><b>${h||d||1}</b> <small>${r(O)}</small>
        <small class="estimate">${h?T:r("length.short",{count:m.estimate})}</small></span></label>`};return l`<section class="length">
    <div class="heading">${a}</div>
    <div class="chips" role="radiogroup" aria-labelledby="length">${i.map(p)}</div>
  </section>`}function Io({view:t}){let[n]=t.me.claims??[],e=x(t,n);if(!e)return Eo(t)??l`<${Po} view=${t} />`;let o=s=>()=>f("answer_claim",{player:n,approve:s});return l`<aside class="claim" key=${n}>
    <p role="status">${r(A(t,n)?"claim.move":"claim.question",{name:e.name})}</p>
    <button onClick=${o(!1)}>${r("claim.deny")}</button>
    <button class="primary" onClick=${o(!0)}>${r("claim.allow")}</button>
  </aside>`}function Eo(t){let n=x(t,t.me.claim)?.name;return n===void 0?null:l`<aside class="claim" key="own">
    <p role="status"><b>${r("claim.asked",{name:n})}</b> <small>${Tn(t)}</small></p>
    <button onClick=${()=>$n()}>${r("cancel")}</button>
  </aside>`}function Po({view:t}){let n=(t.me.taken??[]).map(c=>`${t.room.code} ${c}`),e=(dn("moved")??[]).filter(c=>n.includes(c)),o=n.findIndex(c=>!e.includes(c)),s=x(t,t.me.taken?.[o]);if(!s)return null;let a=()=>{pn("moved",[...e,n[o]]),y()};return l`<aside class="claim" key=${n[o]}>
    <p role="status">${r("told.moved",{name:s.name})}</p>
    <button onClick=${a}>${r("told.ok")}</button>
    ${_n(s,()=>_t(s,!0))}
  </aside>`}function ln(t,n,e){S(),f(t,n,e)}var Ro={menu:No,rules:Wn,players:({view:t})=>l`<${Bt} view=${t} />${v(t)&&l`<h3>${r("lobby.bots")}</h3>${Lt(t)}`}`,invite:Fo,add_player:$e,react:Ht(jo),name:Ht(Wo),leave:Ht(Go),tutorial:ke,tally:Vn,end:Ho,new_match:({view:t})=>l`${_e(t)}${Ce("new_match",()=>f("rematch"))}`};function No({view:t}){let n=v(t)&&t.table&&t.phase!=="match_over",e=(s,a)=>l`<button class="row" onClick=${()=>y({sheet:s})}>${b(a)}${r(`sheet.${s}`)}</button>`,o=l`<button class="row" onClick=${()=>ln("pause")}>${b("pause")}${r("menu.pause")}</button>`;return l`<div class="menu">
      ${t.table&&[e("rules","rules"),e("players","players"),e("invite","invite")]}${e("tutorial","help")}
      ${n&&!t.paused&&o}${n&&e("end","end")}
      ${e("name","name")}${e("leave","leave")}
      ${t.room.tally.length>0&&e("tally","crown")}${Rt()}
    </div>
    ${t.table&&At(t)}
    <div class="list">${ye()}${Gt(r("aid.speech"))}${Ft()}</div>
    ${t.table&&t.me.shared&&Nt(t.me.shared)}
    ${Bn()}`}var _e=t=>t.table&&l`<${wt} view=${t} table=${t.table} />`;function Ho({view:t}){if(t.phase!=="playing"&&t.phase!=="round_over")return null;let n=t.phase==="playing"&&(t.table?.last_round||!t.room.rules.target),e=l`<button class="primary" onClick=${()=>ln("finish")}>${r("finish.button")}</button>`;return l`${_e(t)}
    <p>${r(n?"finish.already":`finish.${t.phase}`)} ${r("confirm.end_match.about")}</p>
    <${it} onCancel=${S}>${!n&&e}${Se("end_match",()=>f("end_match"))}<//>`}function jo({view:t,player:n}){let e=o=>l`<button onClick=${()=>ln("react",{reaction:o},n.id)}>
      ${$(`reaction/${o}`)}${r(`reaction.${o}`)}</button>`;return l`<div class="reactions">${t.choices.reactions.map(e)}</div>`}function Go({view:t,player:n}){let e=t.me.shared&&r("shared.leave",{name:n.name});return Ce("leave",()=>Q(n.id),e)}function Ce(t,n,e=r(`confirm.${t}.about`)){return l`<p>${e}</p><${it} onCancel=${S}>${Se(t,n)}<//>`}function Se(t,n){return l`<button class="danger" onClick=${()=>{S(),n()}}>${r(`confirm.${t}`)}</button>`}function Fo({view:t}){let[n,e]=L(null);if(N(()=>{hn("invite").then(e)},[]),!n)return l`<div class="invitation"><div class="qr" /></div>`;if(!n.ok)return l`<p class="problem" role="alert">${r(`refusal.${n.reason}`)}</p>`;let o=n.modules.length,s=n.modules.flatMap((a,c)=>[...a].map((u,i)=>+u?`M${i} ${c}h1v1h-1z`:""));return l`<div class="invitation">
    <svg class="qr" viewBox="0 0 ${o} ${o}" role="img" aria-label=${r("invite.code")}>
      <path d=${s.join("")} /></svg>
    <p>${r(t.room.closed?"refusal.room_closed":"invite.hint")} <b>${n.url.replace("http://","")}</b></p>
  </div>
  <div class="menu">${Do(t)}</div>`}function Wo({view:t,player:n}){let[e,o]=j(`name ${n.id}`,n.name),[s,a]=L(null),c=async p=>{if(p.preventDefault(),e===n.name)return S();let m=await gn("set_name",{name:e},n.id);if(!m.ok)return a(m.reason);t.me.shared||q("name",e),S()},u=async p=>{(await f("set_avatar",{avatar:p},n.id)).ok&&!t.me.shared&&q("avatar",`${p}`)},i=On(t,n.avatar,u);return t.room.nicknames?i:l`<form class="rename" onSubmit=${c}>
    <${Mn} name=${e} onInput=${p=>o(p.currentTarget.value)} />
    ${i}${St(s)}
    <button class="primary">${r("name.save")}</button>
  </form>`}function Do(t){let n=Cn(t);return l`<a class="row wide" href=${n} target="_blank" rel="noopener">${b("screen")}
    <span class="grow"><b>${r("menu.table")}</b> <small>${location.host}${n}</small></span></a>`}function Tl(){for(let t of[ge,zn,Ln,Qn])un.addEventListener("change",t);for(let t of["pointerdown","click"])addEventListener(t,Xn,!0);window.speechSynthesis?.addEventListener?.("voiceschanged",()=>y())}function vl(t){let{table:n}=t;return n?n.outcome?l`<${Un} view=${t} table=${n} outcome=${n.outcome} />`:l`<${fe} view=${t} table=${n} />`:l`<${ve} view=${t} />`}export{Io as ClaimQuestion,Ro as SHEETS,vl as playerScreen,Tl as startListening};
